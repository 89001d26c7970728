#include "platform/signals.hpp"

#include <semaphore.h>

#include <atomic>
#include <cerrno>
#include <csignal>

namespace tarry::platform {
namespace {

constinit std::atomic<bool> catching{false};
constinit std::atomic<int> caught{0};
sem_t arrival;  // Not a bare futex, during which ThreadSanitizer holds signals back.
struct sigaction earlier_interrupt;
struct sigaction earlier_terminate;

void note(int number) {
  const int interrupted_errno = errno;
  int none = 0;
  if (caught.compare_exchange_strong(none, number)) sem_post(&arrival);
  errno = interrupted_errno;
}

}  // namespace

bool catch_stop_signals() noexcept {
  if (catching.exchange(true)) return false;
  caught = 0;
  sem_init(&arrival, 0, 0);
  struct sigaction action{};
  action.sa_handler = note;
  action.sa_flags = SA_RESTART;  // It may land on a worker whose actor is in a system call.
  sigemptyset(&action.sa_mask);
  sigaction(SIGINT, &action, &earlier_interrupt);
  sigaction(SIGTERM, &action, &earlier_terminate);
  return true;
}

int wait_for_stop_signal() noexcept {
  while (caught == 0) sem_wait(&arrival);
  return caught;
}

void release_stop_signals() noexcept {
  sigaction(SIGINT, &earlier_interrupt, nullptr);
  sigaction(SIGTERM, &earlier_terminate, nullptr);
  catching = false;
}

}  // namespace tarry::platform
