// A reader hands text to several counters, and a merger adds up what they found.
//
// The counters ask for each chunk, so the reader is never far ahead of them: memory grows with the number of
// different words, and not with the size of the input.

#pragma once

#include <tarry/tarry.hpp>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <iostream>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "text_source.hpp"
#include "words.hpp"

namespace wordcount {

using Counts = std::unordered_map<std::string, std::uint64_t>;

struct Frequency {
  std::string word;
  std::uint64_t count = 0;
};

struct Summary {
  std::vector<Frequency> commonest;
  std::uint64_t words = 0;
  std::size_t different_words = 0;
  std::size_t unreadable_paths = 0;
};

struct Chunk {
  std::string text;
};

struct EndOfText {};

struct WantChunk {
  tarry::Address<Chunk, EndOfText> counter;
};

struct Tally {
  Counts counts;
};

struct Unreadable {
  std::filesystem::path path;
  std::error_code error;
};

struct Summarize {
  using Reply = Summary;
  std::size_t top = 0;
};

class Merger {
 public:
  void on(Tally tally) {
    counts_.merge(tally.counts);  // Leaves behind the words that both have.
    for (const auto& [word, count] : tally.counts) counts_[word] += count;
  }

  void on(const Unreadable& unreadable) {
    std::cerr << "wordcount: cannot read " << unreadable.path << ": " << unreadable.error.message() << '\n';
    ++unreadable_paths_;
  }

  Summary on(Summarize request) const {
    Summary summary{.different_words = counts_.size(), .unreadable_paths = unreadable_paths_};
    std::vector<Frequency> all;
    all.reserve(counts_.size());
    for (const auto& [word, count] : counts_) {
      all.push_back({word, count});
      summary.words += count;
    }
    summary.commonest.resize(std::min(request.top, all.size()));
    std::ranges::partial_sort_copy(all, summary.commonest, [](const Frequency& left, const Frequency& right) {
      return std::tie(right.count, left.word) < std::tie(left.count, right.word);
    });
    return summary;
  }

 private:
  Counts counts_;
  std::size_t unreadable_paths_ = 0;
};

class Counter {
 public:
  Counter(tarry::Self<Counter> self, tarry::Address<WantChunk> reader, tarry::Address<Tally> merger)
      : self_{self}, reader_{reader}, merger_{merger} {
    reader_.tell(WantChunk{self_.ref()});
  }

  void on(const Chunk& chunk) {
    reader_.tell(WantChunk{self_.ref()});  // First, so that reading overlaps counting.
    for_each_word(chunk.text, [this](std::string_view word) { ++counts_[std::string{word}]; });
  }

  void on(EndOfText) { merger_.tell(Tally{std::move(counts_)}); }

 private:
  tarry::Self<Counter> self_;
  tarry::Address<WantChunk> reader_;
  tarry::Address<Tally> merger_;
  Counts counts_;
};

/// Ends once the merger has been sent everything: the counters are its children, and finish their mail first.
class Reader {
 public:
  Reader(tarry::Self<Reader> self, const std::filesystem::path& directory, unsigned counters, tarry::Ref<Merger> merger)
      : self_{self},
        source_{directory, [merger](const auto& path, auto error) { merger.tell(Unreadable{path, error}); }},
        busy_counters_{counters} {
    for (unsigned i = 0; i < counters; ++i) self.spawn<Counter>(self.ref(), merger);
  }

  void on(WantChunk request) {
    if (std::optional<std::string> text = source_.next()) {
      request.counter.tell(Chunk{std::move(*text)});
      return;
    }
    request.counter.tell(EndOfText{});
    if (--busy_counters_ == 0) self_.stop();
  }

 private:
  tarry::Self<Reader> self_;
  TextSource source_;
  unsigned busy_counters_;
};

}  // namespace wordcount
