// What a word is: a run of bytes between ASCII white space.

#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace wordcount {

/// A longer word counts as its beginning, so that a file without white space cannot fill the memory.
constexpr std::size_t longest_word = 256;

inline constexpr auto is_space = [](char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); };

void for_each_word(std::string_view text, auto visit) {
  const auto* start = std::ranges::find_if_not(text, is_space);
  while (start != text.end()) {
    const auto* end = std::find_if(start, text.end(), is_space);
    visit(std::string_view{start, end}.substr(0, longest_word));
    start = std::find_if_not(end, text.end(), is_space);
  }
}

}  // namespace wordcount
