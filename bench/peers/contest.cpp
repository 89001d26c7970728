#include "peers/contest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "peers/bare_threads.hpp"

namespace bench {
namespace {

// Two, so that one disturbed run does not cost a rival its best form outright.
constexpr int trial_rounds = 2;

Entry make_entry(const std::string& runtime, const std::string& form, std::function<double()> measure) {
  return {{runtime + ' ' + form, std::move(measure)}, runtime, form};
}

Entry enter(const workloads::Workload& workload, const Runtime& runtime, const std::string& form) {
  return make_entry(runtime.label, form, [=, &runtime] { return runtime.driver.measure(workload, form); });
}

void enter_best_form(Contest& contest, const Runtime& peer, int rounds) {
  std::vector<Entry> forms;
  for (const std::string& form : peer.driver.forms(contest.workload)) {
    forms.push_back(enter(contest.workload, peer, form));
  }
  if (forms.size() > 1) {
    run_rounds(fmt::format("{} trial", contest.workload.name), addresses(forms), rounds);
    std::ranges::copy_if(forms, std::back_inserter(contest.failed_forms), &Entry::failed);
    std::erase_if(forms, std::mem_fn(&Entry::failed));
    std::ranges::sort(forms, {}, [](const Entry& form) { return median(form.values); });
  }
  if (!forms.empty()) {
    contest.rivals.push_back(enter(contest.workload, peer, forms.front().form));
    contest.rivals.back().is_peer = true;
  }
}

std::vector<Entry> enter_bare_threads() {
  const std::vector<std::size_t> cpus = allowed_cpus();
  if (cpus.size() < 2) {
    return {};
  }
  return {make_entry("bare threads", "1", [cpus] { return measure_bare_pi(std::span{cpus}.first(1)); }),
          make_entry("bare threads", "2", [cpus] { return measure_bare_pi(std::span{cpus}.first(2)); })};
}

}  // namespace

Contest hold_contest(const workloads::Workload& workload, const Runtime& tarry, const std::vector<Runtime>& rivals,
                     int rounds) {
  const Entry by_default = enter(workload, tarry, "default");
  Contest contest{.workload = workload,
                  .tarry = by_default,
                  .control = make_entry("control", "default", by_default.measure),
                  .one_worker = enter(workload, tarry, "1w")};
  for (const Runtime& rival : rivals) {
    if (rival.driver.name() == tarry.driver.name()) {
      contest.rivals.push_back(enter(workload, rival, "default"));
    } else {
      enter_best_form(contest, rival, std::min(trial_rounds, rounds));
    }
  }
  if (workload.name == workloads::pi::workload.name) {
    contest.bare_threads = enter_bare_threads();
  }

  std::vector<Entrant*> entrants{&contest.tarry, &contest.control, &contest.one_worker};
  std::ranges::copy(addresses(contest.rivals), std::back_inserter(entrants));
  std::ranges::copy(addresses(contest.bare_threads), std::back_inserter(entrants));
  run_rounds(workload.name, entrants, rounds);
  return contest;
}

}  // namespace bench
