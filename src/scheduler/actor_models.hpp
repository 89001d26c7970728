// The idle models of the actors that wait on one worker. They live here, so no actor pays any memory for one.
#pragma once

#include "policy/idle_model.hpp"

#include <tarry/detail/body.hpp>

#include <array>
#include <memory>
#include <unordered_map>

namespace tarry::scheduler {

class ActorModels {
 public:
  /// The model for an actor's next wait. That is its type's until it has waited `apprenticeship` times, and then a copy
  /// of its own, until another actor needs the place.
  policy::IdleModel& find(detail::Generation actor, const detail::ActorType* type, unsigned apprenticeship) {
    Place& place = recent_[actor / detail::generation_step % places];
    if (place.actor != actor) {
      place.actor = actor;
      place.waits = 0;
    }
    if (place.waits > apprenticeship) return *place.model;
    policy::IdleModel& shared = types_[type];
    if (++place.waits <= apprenticeship) return shared;
    if (!place.model) place.model = std::make_unique<policy::IdleModel>();
    return *place.model = shared;
  }

 private:
  // A guess. The more actors take turns on a worker, the less likely the next message is for the one that has just run.
  static constexpr std::size_t places = 31;

  struct Place {
    detail::Generation actor = 0;
    unsigned waits = 0;
    std::unique_ptr<policy::IdleModel> model;  ///< Kept for the next actor, since a wait may still point to it.
  };

  std::array<Place, places> recent_;
  std::unordered_map<const detail::ActorType*, policy::IdleModel> types_;
};

}  // namespace tarry::scheduler
