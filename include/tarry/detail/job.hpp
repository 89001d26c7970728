#pragma once

#include <tarry/detail/reply.hpp>
#include <tarry/task.hpp>

namespace tarry::detail {

struct Schedule;

/// A coroutine handler, from its start until it has answered.
struct Job {
  Job(const Kind& kind, void* reply_to, Kind& resumption, bool is_reentrant) noexcept
      : serving{&kind, reply_to}, resume_kind{resumption}, reentrant{is_reentrant} {}

  /// Answers with the outcome of the coroutine, which has ended. Throws what no asker received.
  virtual void finish() = 0;

  /// Destroys the job, and its coroutine wherever that is suspended.
  virtual void dispose() noexcept = 0;

  Serving serving;
  Kind& resume_kind;  ///< Of the messages that resume it, so that its handler is timed and named as itself.
  std::coroutine_handle<> root;
  Schedule* schedule = nullptr;  ///< Its actor's, once it has waited: three loads nearer than through the cell.
  Job* previous = nullptr;
  Job* next = nullptr;
  const bool reentrant;
  bool is_listed = false;
  bool stops_actor = false;  ///< It has called `Self::stop()`.

 protected:
  ~Job() = default;
};

template <class T, class Reply>
class JobOf final : public Job {
 public:
  JobOf(Task<T>&& task, ReplyTo<Reply>&& reply_to, const Kind& kind, Kind& resumption, bool is_reentrant)
      : Job{kind, &reply_to_, resumption, is_reentrant}, task_{std::move(task)} {
    root = task_.frame().coroutine();
    reply_to_ = std::move(reply_to);
  }

  void finish() override {
    if constexpr (std::is_void_v<Reply> && !std::is_same_v<T, Result<void>>) {
      reply_to_.answer_with(*serving.kind, [this] { static_cast<void>(task_.frame().take()); });
    } else {
      reply_to_.answer_with(*serving.kind, [this] { return task_.frame().take(); });
    }
  }

  void dispose() noexcept override { destroy(this); }

 private:
  ReplyTo<Reply> reply_to_;  // Outlives the task, so that an asker who hears of a stop finds the locals destroyed.
  Task<T> task_;
};

/// Runs a job from `coroutine` until it is suspended again or has finished.
void run_job(Job& job, std::coroutine_handle<> coroutine);

/// The handler of a message whose contents are a `Ticket`: it resumes that wait, unless it has ended.
void handle_resumption(Message* message, Body* body);

}  // namespace tarry::detail
