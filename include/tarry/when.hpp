// Waiting for several things at once: asks, Tasks and sleeps. Each call takes over what it is given.
#pragma once

#include <tarry/detail/fork.hpp>

#include <stdexcept>
#include <tuple>
#include <variant>
#include <vector>

namespace tarry {

/// What awaiting a `T` gives, with `std::monostate` for nothing.
template <class T, class Outcome = typename std::remove_cvref_t<T>::Outcome>
using OutcomeOf = std::conditional_t<std::is_void_v<Outcome>, std::monostate, Outcome>;

/// The first of a vector to end.
template <class T>
struct Winner {
  std::size_t index;
  T outcome;
};

namespace detail {

template <class T>
auto store_in(std::optional<T>& place) {
  return [&place](T&& outcome) { place.emplace(std::move(outcome)); };
}

template <std::size_t Index, class Variant>
auto store_alternative(std::optional<Variant>& place) {
  return [&place](auto outcome) { place.emplace(std::in_place_index<Index>, std::move(outcome)); };
}

template <class... T, std::size_t... Index>
Task<std::tuple<OutcomeOf<T>...>> all_of(std::index_sequence<Index...> /*indices*/, T... awaitables) {
  std::tuple<std::optional<OutcomeOf<T>>...> outcomes;
  Fork fork{sizeof...(T)};
  (fork.add(awaitables, store_in(std::get<Index>(outcomes))), ...);
  co_await fork;
  co_return std::tuple<OutcomeOf<T>...>{std::move(*std::get<Index>(outcomes))...};
}

template <class... T, std::size_t... Index>
Task<std::variant<OutcomeOf<T>...>> any_of(std::index_sequence<Index...> /*indices*/, T... awaitables) {
  std::optional<std::variant<OutcomeOf<T>...>> first;
  Fork fork{1};
  (fork.add(awaitables, store_alternative<Index>(first)), ...);
  co_await fork;
  co_return std::move(*first);
}

}  // namespace detail

// NOLINTBEGIN(bugprone-move-forwarding-reference): like co_await, these use up an argument that has a name

/// Gives a tuple of all the outcomes. If a Task throws, the others are cancelled and the exception goes on.
template <detail::Awaitable... T>
auto when_all(T&&... awaitables) {
  static_assert((detail::check_awaitable<T>() && ...));
  return detail::all_of(std::index_sequence_for<T...>{}, std::move(awaitables)...);
}

/// Gives a variant of the first outcome, which may be an error, and cancels the others.
template <detail::Awaitable... T>
  requires(sizeof...(T) > 0)
auto when_any(T&&... awaitables) {
  static_assert((detail::check_awaitable<T>() && ...));
  return detail::any_of(std::index_sequence_for<T...>{}, std::move(awaitables)...);
}

// NOLINTEND(bugprone-move-forwarding-reference)

/// Gives all the outcomes, in the order of `awaitables`.
template <detail::Awaitable T>
Task<std::vector<OutcomeOf<T>>> when_all(std::vector<T> awaitables) {
  std::vector<std::optional<OutcomeOf<T>>> places(awaitables.size());
  detail::Fork fork{awaitables.size()};
  for (std::size_t index = 0; index < places.size(); ++index)
    fork.add(awaitables[index], detail::store_in(places[index]));
  co_await fork;
  std::vector<OutcomeOf<T>> outcomes;
  outcomes.reserve(places.size());
  for (auto& place : places) outcomes.push_back(std::move(*place));
  co_return outcomes;
}

/// Gives the first outcome, and cancels the others. Throws `std::invalid_argument` if there are none.
template <detail::Awaitable T>
Task<Winner<OutcomeOf<T>>> when_any(std::vector<T> awaitables) {
  if (awaitables.empty()) throw std::invalid_argument{"tarry: when_any of nothing would never end"};
  std::optional<Winner<OutcomeOf<T>>> first;
  detail::Fork fork{1};
  for (std::size_t index = 0; index < awaitables.size(); ++index) {
    fork.add(awaitables[index], [&first, index](OutcomeOf<T>&& outcome) {
      first.emplace(Winner<OutcomeOf<T>>{index, std::move(outcome)});
    });
  }
  co_await fork;
  co_return std::move(*first);
}

}  // namespace tarry
