#include "harness/process.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <future>
#include <memory>
#include <stdexcept>
#include <system_error>

namespace bench {
namespace {

pid_t start(std::vector<std::string>& command, int output) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) {
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, arguments.front(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error{error, std::generic_category(), "cannot start " + command.front()};
  }
  return child;
}

void finish(pid_t child, std::chrono::milliseconds time_limit) {
  // WNOWAIT leaves the child to be reaped below, so that its id is still its own when it is killed.
  const std::future ended = std::async(std::launch::async, [child] {
    siginfo_t ignored{};
    waitid(P_PID, static_cast<id_t>(child), &ignored, WEXITED | WNOWAIT);
  });
  const bool late = ended.wait_for(time_limit) == std::future_status::timeout;
  if (late) {
    kill(child, SIGKILL);
  }
  int status = 0;
  waitpid(child, &status, 0);
  if (late) {
    throw std::runtime_error{
        fmt::format("still running after {} s", std::chrono::duration<double>{time_limit}.count())};
  }
  if (WIFSIGNALED(status)) {
    throw std::runtime_error{fmt::format("crashed with signal {}", WTERMSIG(status))};
  }
  if (WEXITSTATUS(status) != 0) {
    throw std::runtime_error{fmt::format("exited with status {}", WEXITSTATUS(status))};
  }
}

}  // namespace

std::string run_process(std::vector<std::string> command, std::chrono::milliseconds time_limit) {
  // A file and not a pipe, so that this process sleeps through the child's timings.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> output{std::tmpfile(), &std::fclose};
  if (!output) {
    throw std::system_error{errno, std::generic_category(), "cannot make a temporary file"};
  }
  const int descriptor = fileno(output.get());
  finish(start(command, descriptor), time_limit);

  std::string text(static_cast<std::size_t>(lseek(descriptor, 0, SEEK_END)), '\0');
  if (pread(descriptor, text.data(), text.size(), 0) != std::ssize(text)) {
    throw std::system_error{errno, std::generic_category(), "cannot read the output"};
  }
  return text;
}

std::filesystem::path own_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

}  // namespace bench
