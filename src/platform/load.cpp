#include "platform/load.hpp"

#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <ctime>
#include <string_view>

namespace tarry::platform {

bool is_crowded() noexcept {
  static const unsigned cores = static_cast<unsigned>(sysconf(_SC_NPROCESSORS_ONLN));
  const int file = open("/proc/loadavg", O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  std::array<char, 128> buffer{};
  const ssize_t length = read(file, buffer.data(), buffer.size());
  close(file);

  // proc(5): three averages, then "RUNNABLE/ALL".
  std::string_view text{buffer.data(), length > 0 ? static_cast<std::size_t>(length) : 0};
  text = text.substr(0, text.find('/'));
  text.remove_prefix(text.rfind(' ') + 1);
  unsigned runnable = 0;
  std::from_chars(text.data(), text.data() + text.size(), runnable);
  return runnable > cores;
}

Duration process_cpu_time() noexcept {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return std::chrono::seconds{time.tv_sec} + Duration{time.tv_nsec};
}

int current_core() noexcept { return sched_getcpu(); }

void leave_core(pthread_t thread) noexcept {
  cpu_set_t allowed;
  const int core = current_core();
  if (core < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(core, &others);
  // The first call moves the thread before it returns, or fails because there is no other core.
  if (pthread_setaffinity_np(thread, sizeof others, &others) != 0) return;
  pthread_setaffinity_np(thread, sizeof allowed, &allowed);
}

}  // namespace tarry::platform
