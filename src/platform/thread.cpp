#include "platform/thread.hpp"

#include "platform/timespec.hpp"

#include <pthread.h>
#include <unistd.h>

#include <fstream>
#include <string>

namespace tarry::platform {

void name_thread(const char* name) noexcept { pthread_setname_np(pthread_self(), name); }

ThreadProbe::ThreadProbe() noexcept : id_{gettid()} { pthread_getcpuclockid(pthread_self(), &clock_); }

Duration ThreadProbe::cpu_time() const noexcept {
  timespec time{};
  clock_gettime(clock_, &time);
  return to_duration(time);
}

bool ThreadProbe::is_runnable() const {
  std::string line;
  std::getline(std::ifstream{"/proc/self/task/" + std::to_string(id_) + "/stat"}, line);
  // The state follows the name, which is in brackets and may contain anything.
  const std::size_t name_end = line.rfind(')');
  return name_end != std::string::npos && line.compare(name_end, 3, ") R") == 0;
}

}  // namespace tarry::platform
