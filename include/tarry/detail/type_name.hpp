#pragma once

#include <string_view>

namespace tarry::detail {

/// The name of `T`, as the compiler spells it.
template <class T>
constexpr auto type_name() noexcept {
  constexpr std::string_view signature = __PRETTY_FUNCTION__;
  constexpr std::string_view marker = "T = ";
  constexpr auto start = signature.find(marker) + marker.size();
  return signature.substr(start, signature.size() - start - 1);
}

}  // namespace tarry::detail
