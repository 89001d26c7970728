#pragma once

#include <tarry/address.hpp>
#include <tarry/testkit/simulation.hpp>

#include <deque>
#include <memory>
#include <variant>

namespace tarry::testkit {

/// What a probe gives for a message that has a `Reply`. The responder is false if the message was told.
template <class M>
struct Asked {
  M message;
  Responder<typename M::Reply> responder;
};

}  // namespace tarry::testkit

namespace tarry::detail {

/// Throws a `testkit::Failure`.
[[noreturn]] void throw_unexpected(std::string_view expected, std::string_view got);

/// How a probe treats one type of message.
template <class M>
struct Probed {
  using Received = M;
};

template <Askable M>
struct Probed<M> {
  using Received = testkit::Asked<M>;
  std::function<Result<typename M::Reply>(M)> answer;
};

template <class... Messages>
struct ProbeState : Probed<Messages>... {
  std::deque<std::variant<typename Probed<Messages>::Received...>> received;
};

template <class... Messages>
struct ProbeActor {
  explicit ProbeActor(std::shared_ptr<ProbeState<Messages...>> shared) : state{std::move(shared)} {}

  template <class M>
    requires(!Askable<M>)
  void on(M message) const {
    state->received.emplace_back(std::in_place_type<M>, std::move(message));
  }

  template <Askable M>
  void on(M message, Responder<typename M::Reply> responder) const {
    if (const auto& answer = static_cast<Probed<M>&>(*state).answer) return responder.reply(answer(std::move(message)));
    state->received.emplace_back(testkit::Asked<M>{std::move(message), std::move(responder)});
  }

  std::shared_ptr<ProbeState<Messages...>> state;
};

}  // namespace tarry::detail

namespace tarry::testkit {

/// An actor that keeps its mail for a test to read, and the `Address` of that actor.
template <class... Messages>
class Probe : public Address<Messages...> {
  using State = detail::ProbeState<Messages...>;
  using First = std::tuple_element_t<0, std::tuple<Messages...>>;

 public:
  explicit Probe(Simulation& simulation) : Probe{simulation, std::make_shared<State>()} {}

  /// Runs the simulation until the probe has a message, and gives the oldest: an `M`, or an `Asked<M>` if it has a
  /// `Reply`. Throws `Failure` if it is of another type, or none comes in time.
  template <class M = First>
  auto receive(std::chrono::nanoseconds timeout = std::chrono::minutes{1}) const {
    using Received = typename detail::Probed<M>::Received;
    if (!wait(timeout) || !std::holds_alternative<Received>(state_->received.front())) {
      detail::throw_unexpected(detail::type_name<M>(), oldest_type());
    }
    Received oldest = std::get<Received>(std::move(state_->received.front()));
    state_->received.pop_front();
    return oldest;
  }

  /// Runs the simulation for `duration`, and throws `Failure` as soon as the probe has a message.
  void expect_nothing(std::chrono::nanoseconds duration = {}) const {
    if (wait(duration)) detail::throw_unexpected("nothing", oldest_type());
  }

  /// From now on, answers each `M` with what `function` returns or throws, and does not keep it.
  template <detail::Askable M = First>
  void answer(std::function<Result<typename M::Reply>(std::type_identity_t<M>)> function) const {
    static_cast<detail::Probed<M>&>(*state_).answer = std::move(function);
  }

 private:
  Probe(Simulation& simulation, const std::shared_ptr<State>& state)
      : Address<Messages...>{simulation.spawn<detail::ProbeActor<Messages...>>(state)},
        simulation_{&simulation},
        state_{state} {}

  [[nodiscard]] bool wait(std::chrono::nanoseconds timeout) const {
    return simulation_->run_until([this] { return !state_->received.empty(); }, timeout);
  }

  [[nodiscard]] std::string_view oldest_type() const {
    constexpr std::array<std::string_view, sizeof...(Messages)> names{detail::type_name<Messages>()...};
    return state_->received.empty() ? "nothing" : names[state_->received.front().index()];
  }

  Simulation* simulation_;
  std::shared_ptr<State> state_;
};

}  // namespace tarry::testkit
