#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

namespace wordcount {

/// The text of every regular file under a directory, in chunks that end between words.
/// It holds one open file and one iterator for each level of the tree, and follows no symbolic link inside it.
class TextSource {
 public:
  using ErrorHandler = std::function<void(const std::filesystem::path&, std::error_code)>;

  /// What cannot be read goes to `on_error`, and is skipped.
  TextSource(const std::filesystem::path& directory, ErrorHandler on_error);

  /// The next chunk, or nothing once every file has been read.
  std::optional<std::string> next();

 private:
  void enter(const std::filesystem::path& directory);
  void visit_next_entry();
  void open(const std::filesystem::path& path);
  std::string read_chunk();

  ErrorHandler on_error_;
  std::vector<std::filesystem::directory_iterator> levels_;
  std::filesystem::path path_;
  std::ifstream file_;
  bool at_start_of_file_ = false;
  std::string unfinished_word_;
};

}  // namespace wordcount
