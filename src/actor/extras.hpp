#pragma once

#include <tarry/detail/body.hpp>
#include <tarry/detail/reply.hpp>

#include <string>
#include <vector>

namespace tarry::detail {

/// What few actors use. The name is set before the actor starts and anyone may read it; the rest is the actor's own.
struct Extras {
  std::string name;
  Handle anchor;  ///< The actor that it lives beside.
  std::vector<ReplyTo<void>> joiners;
};

inline Extras* find_extras(const Body& body) noexcept {
  // Acquire: pairs with the release in extras_of(), for a descendant that reads the name.
  return body.extras.load(std::memory_order_acquire);
}

inline Extras& extras_of(Body& body) {
  if (find_extras(body) == nullptr) body.extras.store(new Extras, std::memory_order_release);
  return *find_extras(body);
}

}  // namespace tarry::detail
