// The command line of a driver: a program that runs the workloads on one runtime, for the harness to time and check.
//
//   DRIVER describe           Prints "NAME VERSION", then "WORKLOAD FORM" for each form that it offers.
//   DRIVER run WORKLOAD FORM  Warms up with one run, then prints "NANOSECONDS RESULT" for each of three more.
//   DRIVER ask FORM ARRIVALS RATE REQUESTS
//                             Applies a load of load.hpp, and prints "P50 P99 MEAN RATE CPU". Its forms are described
//                             as those of the workload "ask".
//
// A form is one way to run a workload, named by one word that starts with its number of workers: 1w, 2w, 2w-split.
//
// Every driver times the same span: from just before the Start message is sent until an actor knows the result.
// Starting and stopping the runtime lie outside it, and so does creating the fixed cast of actors. The actors of
// create and skynet are spawned inside it, because there spawning is the work.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdlib>
#include <functional>
#include <future>
#include <iostream>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "load.hpp"
#include "workloads.hpp"

namespace driver {

inline constexpr int timed_runs = 3;

/// The outcome of one run.
struct Sample {
  std::chrono::nanoseconds time;
  double result;
};

/// Times one run. It must outlive the actor that stops it.
class Stopwatch {
 public:
  /// Call just before sending Start.
  void start() { start_ = std::chrono::steady_clock::now(); }

  /// Call once, from the actor that knows the result.
  void stop(double result) { sample_.set_value({std::chrono::steady_clock::now() - start_, result}); }

  /// Blocks until stop() has been called.
  Sample wait() { return stopped_.get(); }

 private:
  std::chrono::steady_clock::time_point start_;
  std::promise<Sample> sample_;
  std::future<Sample> stopped_ = sample_.get_future();
};

/// One way to run a workload. Each call of `run` is one whole run.
struct Form {
  workloads::Workload workload;
  std::string_view name;
  std::function<Sample()> run;
};

/// One way to answer requests from outside.
struct AskForm {
  std::string_view name;
  std::function<Latency(const Load&)> serve;
};

/// Carries out the command `ask`, whose words these are.
inline int ask(const std::vector<std::string_view>& words, const std::vector<AskForm>& forms) {
  const auto form = std::ranges::find(forms, words[2], &AskForm::name);
  const auto* const arrivals = std::ranges::find(arrival_names, words[3]);
  const Load load{static_cast<Arrivals>(arrivals - arrival_names.begin()),
                  std::strtod(std::string{words[4]}.c_str(), nullptr),
                  static_cast<int>(std::strtol(std::string{words[5]}.c_str(), nullptr, 10))};
  if (form == forms.end() || arrivals == arrival_names.end() || !(load.rate >= 0) || load.requests < 1) {
    std::cerr << "ask takes a form that 'describe' lists; even, poisson or bursty; a rate; and a number of requests\n";
    return EXIT_FAILURE;
  }
  const auto [p50, p99, mean, rate, cpu] = form->serve(load);
  std::cout << p50 << ' ' << p99 << ' ' << mean << ' ' << rate << ' ' << cpu << '\n';
  return EXIT_SUCCESS;
}

/// The main function of a driver.
inline int main(int argc, const char* const* argv, std::string_view name, std::string_view version,
                const std::vector<Form>& forms, const std::vector<AskForm>& ask_forms = {}) {
  const std::span command(argv, static_cast<std::size_t>(argc));
  const std::vector<std::string_view> words(command.begin(), command.end());

  if (words.size() == 2 && words[1] == "describe") {
    std::cout << name << ' ' << version << '\n';
    for (const Form& form : forms) {
      std::cout << form.workload.name << ' ' << form.name << '\n';
    }
    for (const AskForm& form : ask_forms) {
      std::cout << "ask " << form.name << '\n';
    }
    return EXIT_SUCCESS;
  }
  if (words.size() == 6 && words[1] == "ask") {
    return ask(words, ask_forms);
  }
  if (words.size() != 4 || words[1] != "run") {
    std::cerr << "usage: DRIVER describe\n       DRIVER run WORKLOAD FORM\n"
                 "       DRIVER ask FORM ARRIVALS RATE REQUESTS\n";
    return EXIT_FAILURE;
  }

  const auto chosen = std::ranges::find_if(
      forms, [&](const Form& form) { return form.workload.name == words[2] && form.name == words[3]; });
  if (chosen == forms.end()) {
    std::cerr << name << " does not offer '" << words[2] << ' ' << words[3] << "'; 'describe' lists what it does\n";
    return EXIT_FAILURE;
  }
  chosen->run();
  std::cout.precision(std::numeric_limits<double>::max_digits10);
  for (int run = 0; run < timed_runs; ++run) {
    const Sample sample = chosen->run();
    std::cout << sample.time.count() << ' ' << sample.result << '\n';
  }
  return EXIT_SUCCESS;
}

}  // namespace driver
