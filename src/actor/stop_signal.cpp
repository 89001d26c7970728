#include "platform/signals.hpp"

#include <tarry/stop_signal.hpp>

#include <stdexcept>

namespace tarry {

StopSignal::StopSignal() {
  if (!platform::catch_stop_signals()) throw std::logic_error{"tarry: another StopSignal is catching the signals"};
}

StopSignal::~StopSignal() {
  if (caught_ == 0) platform::release_stop_signals();
}

int StopSignal::wait() {
  if (caught_ == 0) {
    caught_ = platform::wait_for_stop_signal();
    platform::release_stop_signals();
  }
  return caught_;
}

}  // namespace tarry
