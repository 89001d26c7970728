// Coroutine handlers: how they are run, suspended and resumed.
#include "actor/instance.hpp"
#include "actor/runtime.hpp"

#include <tarry/detail/fork.hpp>
#include <tarry/detail/job.hpp>

namespace tarry::detail {
namespace {

using namespace std::chrono_literals;

// An ask that has waited this long, or half of its time-out, looks for a cycle.
constexpr platform::Duration probe_delay = 1s;

// The trampoline. It goes on until every coroutine of the job waits for a message.
void run_coroutines(std::coroutine_handle<> next) {
  while (next) {
    next.resume();
    next = std::coroutine_handle<>::from_address(std::exchange(context.next_coroutine, nullptr));
    if (!next && context.fork != nullptr) next = context.fork->next_branch();
  }
}

void list(Job& job, Extras& extras) noexcept {
  job.is_listed = true;
  job.next = std::exchange(extras.jobs, &job);
  if (job.next != nullptr) job.next->previous = &job;
  if (!job.reentrant) close_gate();
}

void unlist(Job& job, Extras& extras) noexcept {
  (job.previous != nullptr ? job.previous->next : extras.jobs) = job.next;
  if (job.next != nullptr) job.next->previous = job.previous;
}

struct Disposer {
  void operator()(Job* job) const noexcept {
    const bool has_waited = job->schedule != nullptr;
    if (job->is_listed) unlist(*job, own_extras());
    if (job->stops_actor) request_stop();
    job->dispose();
    if (has_waited) update_alarm(own_extras());
  }
};

}  // namespace

void run_job(Job& job, std::coroutine_handle<> coroutine) {
  context.job = &job;
  context.serving = &job.serving;
  run_coroutines(coroutine);
  context.job = nullptr;
  context.serving = nullptr;
  if (job.root.done()) {
    const std::unique_ptr<Job, Disposer> ended{&job};
    ended->finish();
  } else if (!job.is_listed) {
    list(job, own_extras());
  }
}

void handle_resumption(Message* message, Body* body) {
  const Agenda::Entry* const entry = find_extras(*body)->schedule->agenda.find(contents_of<Ticket>(message));
  if (entry != nullptr && !is_stopping() && !is_restarting(*find_extras(*body)))
    run_job(*entry->wait->job, entry->wait->coroutine);
}

void destroy_jobs(Extras& extras) noexcept {
  while (Job* const job = extras.jobs) {
    unlist(*job, extras);
    job->dispose();
  }
}

void Wait::begin(std::coroutine_handle<> waiting, std::chrono::nanoseconds delay, Handle asked, Waker* waker) {
  if (context.job->schedule == nullptr) context.job->schedule = &own_schedule();
  Schedule& schedule = *context.job->schedule;
  const bool probes = asked.generation != 0 && !context.job->reentrant;
  const platform::Duration first = probes ? std::min(delay / 2, probe_delay) : delay;
  // Most asks are answered long before their time-out, which may as well be a few milliseconds late.
  const scheduler::Dispatcher& dispatcher = scheduler::Worker::current()->dispatcher();
  const platform::Time due =
      first + (asked.generation != 0 && first >= probe_delay ? dispatcher.now_or_later() : dispatcher.now());
  const Ticket added = schedule.agenda.add({.wait = this}, due);
  if (waker != nullptr) *waker = {{context.cell, context.accepted}, added, &context.job->resume_kind};
  ticket = added;
  job = context.job;
  coroutine = waiting;
  target = probes ? asked : Handle{};
  after_probe = delay - first;
  // An alarm that is early is left so until the handler ends, which makes a run of asks cheap.
  if (due < schedule.alarm_due || !schedule.alarm_is_vital || asked.generation == 0) update_alarm(own_extras());
}

void Wait::leave_agenda() noexcept { std::exchange(job, nullptr)->schedule->agenda.remove(ticket); }

void end_wait(Wait& wait) {
  Kind& kind = wait.job->resume_kind;
  send(own_handle(), kind, make_message<Ticket>(kind, wait.ticket));
}

void throw_unusable_task() {
  throw std::logic_error{
      has_coroutine_faults
          ? "tarry: this Task has been used already, or g++ 12 has miscompiled it: in a coroutine without locals, "
            "bind the result of a co_await before testing it in an if, while or switch"
          : "tarry: this Task has been used already"};
}

}  // namespace tarry::detail
