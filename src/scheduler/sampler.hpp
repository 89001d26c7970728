#pragma once

#include "platform/clock.hpp"
#include "platform/spin_lock.hpp"
#include "policy/survey.hpp"

#include <tarry/detail/cell.hpp>

namespace tarry::scheduler {

/// The sends that the calling thread has made through shared lanes since its last sample.
struct RemoteSends {
  std::uint32_t count = 0;
  detail::Cell* last = nullptr;

  void note(detail::Cell& receiver) noexcept {
    ++count;
    last = &receiver;
  }
};

[[gnu::tls_model("initial-exec")]] extern constinit thread_local RemoteSends remote_sends;

/// Keeps a worker's samples, and the time for which it has had work, until a balancer on any thread collects them.
class Sampler {
 public:
  void resume(platform::Time now) noexcept;
  void rest(platform::Time now) noexcept;

  /// Charges the sample with the busy time since the one before.
  void add(policy::Sample sample, platform::Time now);

  /// Replaces `survey` with what has gathered since the last call.
  void collect(policy::WorkerSurvey& survey, platform::Time now) noexcept;

 private:
  void advance(platform::Time now) noexcept;

  platform::SpinLock lock_;
  policy::WorkerSurvey survey_;
  platform::Time counted_until_{};
  platform::Duration uncharged_{};
  bool busy_ = false;
};

}  // namespace tarry::scheduler
