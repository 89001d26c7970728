#include "scheduler/idler.hpp"

namespace tarry::scheduler {

using platform::Duration;

void Idler::begin() noexcept {
  // Mail that comes in batches and gets no answer is a stream. Each look would take a cache line from its sender.
  const bool stream = std::exchange(mail_, 0) > 1 && !outgoing.sent;
  rest_ = stream ? wake_cost() / 2 : Duration{};
  attempt_ = worker_wait_.begin(model_);
  attempt_->window = std::clamp(alarms_.next_due() - attempt_->start, Duration{}, attempt_->window);
}

std::optional<Attempt> Idler::await_mail(const detail::Cell& cell) {
  if (mailbox_wait_.is_off() || cell.mailbox.has_shared_mail() || inbox_.has_notices()) return std::nullopt;
  found_work();
  begin();
  policy::IdleModel& model = actor_models_.find(cell.generation.load(std::memory_order_relaxed), cell.body->type,
                                                mailbox_wait_.rules().sample_size);
  // For as long as the worker would spin anyway, watching the mailbox as well is free.
  Attempt attempt = mailbox_wait_.begin(model, attempt_->start, attempt_->window);
  attempt.window = std::min(attempt.window, alarms_.next_due() - attempt.start);
  const bool has_work =
      Wait::spin(attempt, rest_, [&] { return cell.mailbox.has_shared_mail() || inbox_.has_notices(); });
  if (has_work && cell.mailbox.has_shared_mail()) {
    // The splice needs both lines. Left to itself, it would fetch one after the other.
    platform::prefetch_for_write(cell.mailbox.newest_shared());
    platform::prefetch_for_write(&cell);
    mailbox_wait_.hit(attempt);
  } else {
    mailbox_wait_.miss(attempt);
  }
  attempt_->elapsed = attempt.elapsed;
  if (has_work) found_work();
  return attempt;
}

bool Idler::spin() noexcept {
  if (!attempt_) begin();
  // An actor's switch costs the way of its notice from the sender to here, so one spin in many has that timed.
  constexpr unsigned spins_between_timings = 64;
  const bool timed =
      attempt_->window > attempt_->elapsed && rest_ == Duration{} && ++spins_ % spins_between_timings == 0;
  if (timed) times_post_.set(true);
  const bool has_work = Wait::spin(*attempt_, rest_, [&] { return inbox_.has_notices(); });
  if (timed) {
    const platform::Time seen = platform::now();
    if (has_work && posted_.get() > attempt_->start) mailbox_wait_.measure_cost(seen - posted_.get());
    times_post_.set(false);
  }
  if (has_work) found_work();
  return has_work;
}

}  // namespace tarry::scheduler
