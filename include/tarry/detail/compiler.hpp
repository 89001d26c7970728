// What g++ 12 gets wrong in coroutines. The manual's page on them has the rules that follow.
#pragma once

#include <tarry/detail/type_name.hpp>

#include <type_traits>

namespace tarry::detail {

#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ < 13
inline constexpr bool has_coroutine_faults = true;
#else
inline constexpr bool has_coroutine_faults = false;
#endif

/// Whether an argument of this type, as a temporary inside `co_await`, would be copied bitwise and destroyed twice.
template <class Argument>
consteval bool is_fragile() {
  if constexpr (has_coroutine_faults && std::is_class_v<Argument>) {
    constexpr std::string_view name = type_name<Argument>();
    constexpr bool is_lambda = name.find("<lambda(") != name.npos && name.ends_with(")>");
    return !std::is_trivially_copyable_v<Argument> && (std::is_aggregate_v<Argument> || is_lambda);
  } else {
    return false;
  }
}

}  // namespace tarry::detail
