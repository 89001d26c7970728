#include "scheduler/sampler.hpp"

#include <mutex>
#include <utility>

namespace tarry::scheduler {

constinit thread_local RemoteSends remote_sends;

void Sampler::resume(platform::Time now) noexcept {
  const std::lock_guard lock{lock_};
  advance(now);
  busy_ = true;
}

void Sampler::rest(platform::Time now) noexcept {
  const std::lock_guard lock{lock_};
  advance(now);
  busy_ = false;
  ++survey_.rests;
  survey_.streak = 0;
}

void Sampler::add(policy::Sample sample, platform::Time now) {
  const std::lock_guard lock{lock_};
  advance(now);
  sample.time = std::exchange(uncharged_, {});
  survey_.streak += sample.messages;
  survey_.samples.push_back(sample);
}

void Sampler::collect(policy::WorkerSurvey& survey, platform::Time now) noexcept {
  survey.samples.clear();
  const std::lock_guard lock{lock_};
  advance(now);
  survey = std::exchange(survey_, {.streak = survey_.streak, .samples = std::move(survey.samples)});
}

// Threads read the clock before they take the lock, so times may come out of order.
void Sampler::advance(platform::Time now) noexcept {
  if (now <= counted_until_) return;
  const platform::Duration passed = now - std::exchange(counted_until_, now);
  if (!busy_) return;
  survey_.busy += passed;
  uncharged_ += passed;
}

}  // namespace tarry::scheduler
