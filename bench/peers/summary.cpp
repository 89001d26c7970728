// Turns the timings of contests into ratios.
#include <algorithm>
#include <map>

#include "harness/statistics.hpp"
#include "peers/contest.hpp"

namespace bench {
namespace {

bool verified(const Contest& contest) {
  return !contest.tarry.failed() && !contest.control.failed() && !contest.one_worker.failed();
}

// Above 1 in the rounds where Tarry was the faster.
std::vector<double> speedups_over(const Entry& other, const Contest& contest) {
  return paired_ratios(other.values, contest.tarry.values);
}

const Entry* fastest_peer(const Contest& contest) {
  const Entry* fastest = nullptr;
  for (const Entry& rival : contest.rivals) {
    if (rival.is_peer && !rival.failed() && (fastest == nullptr || median(rival.values) < median(fastest->values))) {
      fastest = &rival;
    }
  }
  return fastest;
}

Row timing(const Entry& entry, const Contest& contest) {
  Row row{{"workload", std::string{contest.workload.name}}, {"runtime", entry.runtime}, {"form", entry.form}};
  if (entry.failed()) {
    row.push_back({"failure", *entry.failure});
    return row;
  }
  row.push_back({"ns_per_unit", estimate(entry.values)});
  if (&entry != &contest.tarry && !contest.tarry.failed()) {
    row.push_back({"speedup", estimate(speedups_over(entry, contest))});
  }
  return row;
}

std::vector<Row> timings(const std::vector<Contest>& contests) {
  std::vector<Row> rows;
  for (const Contest& contest : contests) {
    for (const Entry* entry : {&contest.tarry, &contest.control, &contest.one_worker}) {
      rows.push_back(timing(*entry, contest));
    }
    for (const std::vector<Entry>* entries : {&contest.rivals, &contest.bare_threads, &contest.failed_forms}) {
      for (const Entry& entry : *entries) {
        rows.push_back(timing(entry, contest));
      }
    }
  }
  return rows;
}

Row result(const Contest& contest) {
  Row row{{"name", std::string{contest.workload.name}}};
  if (verified(contest)) {
    row.push_back({"ns_per_unit", median(contest.tarry.values)});
    row.push_back({"unit", std::string{contest.workload.unit}});
    if (const Entry* peer = fastest_peer(contest)) {
      row.push_back({"fastest_peer", peer->runtime});
      row.push_back({"over_peer", estimate(speedups_over(*peer, contest))});
    }
    row.push_back({"over_one_worker", estimate(speedups_over(contest.one_worker, contest))});
    row.push_back({"over_control", estimate(speedups_over(contest.control, contest))});
  }
  row.push_back({"verified", verified(contest)});
  return row;
}

std::vector<Row> scaling(const std::vector<Contest>& contests) {
  std::vector<Row> rows;
  for (const Contest& contest : contests) {
    const std::vector<Entry>& bare = contest.bare_threads;
    if (verified(contest) && !bare.empty() && !bare[0].failed() && !bare[1].failed()) {
      const std::vector<double> gained = speedups_over(contest.one_worker, contest);
      const std::vector<double> ideal = paired_ratios(bare[0].values, bare[1].values);
      rows.push_back({{"workload", std::string{contest.workload.name}},
                      {"tarry", estimate(gained)},
                      {"bare_threads", estimate(ideal)},
                      {"share", estimate(paired_ratios(gained, ideal))}});
    }
  }
  return rows;
}

std::vector<Row> means(const std::vector<Contest>& contests) {
  std::map<std::string, std::vector<std::vector<double>>> speedups;
  for (const Contest& contest : contests) {
    if (!verified(contest)) {
      continue;
    }
    const auto add = [&](const std::string& over, const Entry* entry) {
      if (entry != nullptr && !entry->failed()) {
        speedups[over].push_back(speedups_over(*entry, contest));
      }
    };
    add("the control", &contest.control);
    add("one worker", &contest.one_worker);
    add("the fastest peer", fastest_peer(contest));
    for (const Entry& rival : contest.rivals) {
      add(rival.runtime, &rival);
    }
  }
  std::vector<Row> rows;
  rows.reserve(speedups.size());
  for (const auto& [over, series] : speedups) {
    rows.push_back({{"over", over},
                    {"workloads", static_cast<std::int64_t>(series.size())},
                    {"speedup", estimate(geometric_means(series))}});
  }
  return rows;
}

}  // namespace

Report summarise(const std::vector<Contest>& contests) {
  std::vector<Row> results(contests.size());
  std::ranges::transform(contests, results.begin(), result);
  return {
      .tables = {{"timings",
                  "Medians, with 95% intervals from six rounds up. A speedup is the other's time over Tarry's, "
                  "round by round.",
                  timings(contests)},
                 {"results", "Tarry on default settings, and its speedups.", results},
                 {"scaling", "The gain from more than one worker, as a share of the gain from a second bare thread.",
                  scaling(contests)},
                 {"geometric_means", "Tarry's speedup in each round's geometric mean over the workloads.",
                  means(contests)}},
      .verified = std::ranges::all_of(contests, verified)};
}

}  // namespace bench
