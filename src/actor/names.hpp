#pragma once

#include <tarry/detail/body.hpp>

#include <map>
#include <mutex>
#include <string>

namespace tarry::detail {

/// The names in use in one runtime.
class Names {
 public:
  /// Held until the actor's mailbox is open, so that nobody finds an actor that cannot take mail yet.
  using Claim = std::unique_lock<std::mutex>;

  /// Throws std::invalid_argument if the name is malformed, or taken among the children of `parent`.
  [[nodiscard]] Claim claim(const Cell* parent, const std::string& name, Cell& cell);
  void release(const Cell* parent, const std::string& name);

  /// Nobody, unless there is an actor at `path` and `type` is null or its own.
  Handle find(const ActorType* type, std::string_view path);

 private:
  std::mutex mutex_;
  std::map<std::pair<const Cell*, std::string>, Cell*> taken_;  // A name is released before its actor is buried.
};

/// The path of an actor that has not been buried.
std::string path_of(const Cell& cell);

}  // namespace tarry::detail
