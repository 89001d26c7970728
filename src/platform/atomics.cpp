#include <tarry/detail/atomics.hpp>

#include <thread>

void tarry::detail::StdAtomics::yield() noexcept { std::this_thread::yield(); }
