#pragma once

#include <map>
#include <memory>
#include <vector>

#include "account.hpp"

namespace bank {

enum class Verdict { paid, cancelled, refused };

struct Entry {
  long id;
  std::size_t from;
  std::size_t to;
  Cents amount;
  Verdict verdict;
};

/// Stands in for storage that outlives a crash, and fails every tenth write.
class Disk {
 public:
  /// Keeps the first entry that it is given for each id, and returns that one.
  const Entry& write(const Entry& entry) {
    if (++writes_ % 10 == 0) throw std::runtime_error{"the disk failed"};
    return entries_.try_emplace(entry.id, entry).first->second;
  }

  [[nodiscard]] const std::map<long, Entry>& entries() const { return entries_; }

 private:
  std::map<long, Entry> entries_;
  long writes_ = 0;
};

struct Record {
  using Reply = Verdict;  // That of the first entry with this id.
  Entry entry;
};

struct ReadEntries {
  using Reply = std::map<long, Entry>;
};

/// Writes entries in batches. A failed write is a crash, which loses the rest of its batch.
class Ledger {
 public:
  struct Flush {};

  Ledger(tarry::Self<Ledger> self, std::shared_ptr<Disk> disk) : self_{self}, disk_{std::move(disk)} {}

  void on(Record record, tarry::Responder<Verdict> responder) {
    if (batch_.empty()) self_.ref().tell(Flush{});
    batch_.emplace_back(record.entry, std::move(responder));
  }

  void on(Flush) {
    for (auto& [entry, responder] : batch_) responder.reply(disk_->write(entry).verdict);
    batch_.clear();
  }

  std::map<long, Entry> on(ReadEntries) const { return disk_->entries(); }

 private:
  tarry::Self<Ledger> self_;
  std::shared_ptr<Disk> disk_;
  std::vector<std::pair<Entry, tarry::Responder<Verdict>>> batch_;
};

}  // namespace bank
