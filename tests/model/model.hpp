// Runs the shipped protocols under Relacy, and shows that each check can fail: every ordering that a protocol asks for
// is weakened in turn, and Relacy must then find a fault.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <iostream>
#include <optional>
#include <source_location>
#include <span>
#include <utility>

// Relacy's macros would rewrite the standard library and the code under test.
#include <relacy/relacy.hpp>
#undef new
#undef delete
#undef malloc
#undef calloc
#undef realloc
#undef free
#undef memory_order_relaxed
#undef memory_order_consume
#undef memory_order_acquire
#undef memory_order_release
#undef memory_order_acq_rel
#undef memory_order_seq_cst

namespace tarry::model {

using Where = std::source_location;

inline rl::debug_info at(Where where = Where::current()) {
  return {where.function_name(), where.file_name(), where.line()};
}

inline void require(bool condition, Where where = Where::current()) {
  if (!condition) rl::ctx().fail_test("a requirement does not hold", rl::test_result_user_assert_failed, at(where));
}

inline void yield(Where where = Where::current()) { rl::yield(1, at(where)); }
inline bool one_in(unsigned chances) { return rl::rand(chances) == 0; }

/// One operation of a protocol, with less ordering than it asks for.
struct Mutation {
  Where where;
  rl::memory_order asked{};
  rl::memory_order given{};

  [[nodiscard]] bool applies_to(Where operation, rl::memory_order order) const {
    return where.line() == operation.line() && where.column() == operation.column() && asked == order;
  }
};

/// Collects the mutations that a run makes possible, and applies one. It cannot allocate: Relacy owns the heap.
class Mutator {
 public:
  /// The ordering to use for an operation that asks for `asked`, and for which `weaker` are one step down.
  rl::memory_order choose(Where where, rl::memory_order asked, std::initializer_list<rl::memory_order> weaker) {
    if (active) return active->applies_to(where, asked) ? active->given : asked;
    if (std::ranges::none_of(found(), [&](const Mutation& known) { return known.applies_to(where, asked); })) {
      for (const rl::memory_order given : weaker) found_.at(count_++) = {where, asked, given};
    }
    return asked;
  }

  [[nodiscard]] std::span<const Mutation> found() const { return {found_.data(), count_}; }

  std::optional<Mutation> active;

 private:
  std::array<Mutation, 64> found_{};
  std::size_t count_ = 0;
};

inline Mutator mutator;

/// `strongest` is the most that this kind of operation can have short of sequential consistency.
inline rl::memory_order translate(std::memory_order order, rl::memory_order strongest, Where where) {
  switch (order) {
    case std::memory_order::relaxed: return rl::mo_relaxed;
    case std::memory_order::consume:
    case std::memory_order::acquire: return mutator.choose(where, rl::mo_acquire, {rl::mo_relaxed});
    case std::memory_order::release: return mutator.choose(where, rl::mo_release, {rl::mo_relaxed});
    case std::memory_order::acq_rel: return mutator.choose(where, rl::mo_acq_rel, {rl::mo_acquire, rl::mo_release});
    case std::memory_order::seq_cst: break;
  }
  return mutator.choose(where, rl::mo_seq_cst, {strongest});
}

template <class T>
class Atomic {
 public:
  explicit Atomic(T value) : value_{value} {}

  T load(std::memory_order order, Where where = Where::current()) const {
    return value_.load(translate(order, rl::mo_acquire, where), at(where));
  }

  void store(T value, std::memory_order order, Where where = Where::current()) {
    value_.store(value, translate(order, rl::mo_release, where), at(where));
  }

  T exchange(T value, std::memory_order order, Where where = Where::current()) {
    return value_.exchange(value, translate(order, rl::mo_acq_rel, where), at(where));
  }

  bool compare_exchange_weak(T& expected, T desired, std::memory_order success, std::memory_order failure,
                             Where where = Where::current()) {
    return value_.compare_exchange_weak(expected, desired, translate(success, rl::mo_acq_rel, where), at(where),
                                        translate(failure, rl::mo_acquire, where), at(where));
  }

  bool compare_exchange_strong(T& expected, T desired, std::memory_order success, std::memory_order failure,
                               Where where = Where::current()) {
    return value_.compare_exchange_strong(expected, desired, translate(success, rl::mo_acq_rel, where), at(where),
                                          translate(failure, rl::mo_acquire, where), at(where));
  }

 private:
  rl::atomic<T> value_;
};

/// Data on which Relacy reports races.
template <class T>
class Plain {
 public:
  Plain() : Plain{T{}} {}
  explicit Plain(T value) { *this = value; }
  Plain(const Plain&) = delete;

  Plain& operator=(T value) {
    value_(at()).store(value);
    return *this;
  }

  operator T() const { return value_(at()).load(); }

 private:
  rl::var<T> value_;
};

/// The protocols' `Atomics` parameter.
struct Atomics {
  template <class T>
  using Atomic = model::Atomic<T>;
  template <class T>
  using Plain = model::Plain<T>;

  /// Relacy runs each thread in program order, so it cannot show what a compiler fence prevents.
  static void light_fence() {}

  static void yield() { rl::yield(1, at()); }
};

/// platform::heavy_fence(). Its mutation leaves it out.
inline void heavy_fence(Where where = Where::current()) {
  if (mutator.choose(where, rl::mo_seq_cst, {rl::mo_relaxed}) == rl::mo_seq_cst) rl::systemwide_fence(at(where));
}

/// A wake-up, which is never weakened. Relacy reports one that is lost as a livelock.
class Signal {
 public:
  /// The last one must have been consumed.
  void raise() { require(!raised_.exchange(true, rl::mo_release, at())); }
  bool consume() { return raised_.load(rl::mo_relaxed, at()) && raised_.exchange(false, rl::mo_acquire, at()); }

  void wait() {
    while (!consume()) yield();
  }

 private:
  rl::atomic<bool> raised_{false};
};

/// Relacy's random schedules are seeded by their number, so every run is the same.
template <class Suite>
bool passes(rl::iteration_t schedules, std::ostream& report) {
  std::ostream nowhere{nullptr};
  rl::test_params params;
  params.iteration_count = schedules;
  params.output_stream = &report;
  params.progress_stream = &nowhere;
  return rl::simulate<Suite>(params);
}

/// The exit status of a check: every suite must pass, and one at least must fail under each mutation.
template <class... Suites>
int check(rl::iteration_t schedules) {
  if (!(passes<Suites>(schedules, std::cout) && ...)) return 1;
  std::ostream nowhere{nullptr};
  bool all_caught = !mutator.found().empty();
  for (const Mutation& mutation : mutator.found()) {
    mutator.active = mutation;
    const bool caught = !(passes<Suites>(schedules, nowhere) && ...);
    std::cout << (caught ? "caught: " : "MISSED: ") << mutation.where.file_name() << ':' << mutation.where.line()
              << ": " << rl::format(mutation.asked) << " as " << rl::format(mutation.given) << '\n';
    all_caught = all_caught && caught;
  }
  return all_caught ? 0 : 1;
}

}  // namespace tarry::model
