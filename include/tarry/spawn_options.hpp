#pragma once

#include <tarry/any_ref.hpp>

#include <optional>
#include <string>

namespace tarry {

/// The optional first argument of `spawn`, which throws `std::invalid_argument` if one of them cannot be met.
struct SpawnOptions {
  /// Any text without `/`, unique among the actor's living siblings. Empty leaves it unnamed.
  std::string name{};

  /// Holds the actor on this worker, counted from 0 and below the system's limit. It then never migrates.
  std::optional<unsigned> worker{};

  /// An actor of the same system. The new one starts on its worker, and moves only to follow
  /// it. One that has ended is ignored. It cannot be combined with `worker`.
  AnyRef beside{};
};

}  // namespace tarry
