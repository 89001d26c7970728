#include "text_source.hpp"

#include <algorithm>
#include <cerrno>
#include <string_view>
#include <utility>

#include "words.hpp"

namespace wordcount {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t chunk_size = 64 * 1024;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace

TextSource::TextSource(const fs::path& directory, ErrorHandler on_error) : on_error_{std::move(on_error)} {
  enter(directory);
}

std::optional<std::string> TextSource::next() {
  while (!file_.is_open()) {
    if (levels_.empty()) return std::nullopt;
    visit_next_entry();
  }
  return read_chunk();
}

// A recursive_directory_iterator would end at the first unreadable directory, or skip it in silence.
void TextSource::enter(const fs::path& directory) {
  std::error_code error;
  levels_.emplace_back(directory, error);
  if (error) on_error_(directory, error);
}

void TextSource::visit_next_entry() {
  if (levels_.back() == fs::directory_iterator{}) {
    levels_.pop_back();
    return;
  }
  const fs::path path = levels_.back()->path();
  std::error_code error;
  levels_.back().increment(error);
  if (error) on_error_(path.parent_path(), error);

  const fs::file_status status = fs::symlink_status(path, error);
  if (error) on_error_(path, error);
  if (fs::is_directory(status)) enter(path);
  if (fs::is_regular_file(status)) open(path);
}

void TextSource::open(const fs::path& path) {
  path_ = path;
  at_start_of_file_ = true;
  file_.open(path, std::ios::binary);
  if (!file_.is_open()) on_error_(path, last_error());
}

std::string TextSource::read_chunk() {
  std::string text = std::exchange(unfinished_word_, {});
  const std::size_t carried = text.size();
  text.resize(carried + chunk_size);
  file_.read(&text[carried], chunk_size);
  if (file_.bad()) on_error_(path_, last_error());
  text.resize(carried + static_cast<std::size_t>(file_.gcount()));

  if (std::exchange(at_start_of_file_, false) && text.starts_with(byte_order_mark)) {
    text.erase(0, byte_order_mark.size());
  }
  if (file_.good()) {
    const auto last_word = std::find_if(text.rbegin(), text.rend(), is_space).base();
    unfinished_word_ = std::string_view{last_word, text.end()}.substr(0, longest_word);
    text.erase(last_word, text.end());
  } else {
    file_.close();
  }
  return text;
}

}  // namespace wordcount
