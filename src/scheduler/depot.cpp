#include "scheduler/depot.hpp"

#include "platform/memory.hpp"
#include "platform/spin_lock.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <vector>

namespace tarry::scheduler::depot {
namespace {

constexpr std::size_t page_size = std::size_t{256} * 1024;
constexpr std::size_t chunk_size = std::size_t{4} * 1024 * 1024;
constexpr std::size_t least_block_size = 16;

// Free memory of one size, newest last.
class Spares {
 public:
  void* take() noexcept {
    if (spares_.empty()) return nullptr;
    void* const memory = spares_.back().memory;
    spares_.pop_back();
    return memory;
  }

  void give(void* memory) { spares_.push_back({memory, platform::now()}); }

  /// Takes those that have been free since `before`, but leaves `keep` of them.
  std::vector<void*> take_old(platform::Time before, std::size_t keep) {
    const auto surplus = spares_.end() - static_cast<std::ptrdiff_t>(std::min(keep, spares_.size()));
    const auto young = std::ranges::upper_bound(spares_.begin(), surplus, before, {}, &Spare::since);
    std::vector<void*> old;
    std::ranges::transform(spares_.begin(), young, std::back_inserter(old), &Spare::memory);
    spares_.erase(spares_.begin(), young);
    return old;
  }

 private:
  struct Spare {
    void* memory;
    platform::Time since;
  };

  std::vector<Spare> spares_;
};

// Hands out whole pages.
class Arena {
 public:
  std::byte* take() {
    const std::lock_guard lock{mutex_};
    if (void* warm = warm_.take()) return static_cast<std::byte*>(warm);
    if (cold_.empty()) grow();
    std::byte* const page = cold_.back();
    cold_.pop_back();
    return page;
  }

  void give(std::byte* page) {
    const std::lock_guard lock{mutex_};
    warm_.give(page);
  }

  void trim(platform::Time before, std::size_t keep_bytes) {
    std::unique_lock lock{mutex_};
    const std::vector<void*> pages = warm_.take_old(before, keep_bytes / page_size);
    lock.unlock();  // Releasing is slow, and other threads are allocating.
    for (void* page : pages) platform::release_memory(static_cast<std::byte*>(page), page_size);
    lock.lock();
    for (void* page : pages) cold_.push_back(static_cast<std::byte*>(page));
  }

 private:
  void grow() {
    std::byte* const chunk = platform::map_memory(chunk_size);
    // A small program never gets past its first chunk, and stays small.
    if (std::exchange(has_grown_, true)) platform::prefer_huge_pages(chunk, chunk_size);
    for (std::size_t end = chunk_size; end != 0; end -= page_size) cold_.push_back(chunk + end - page_size);
  }

  std::mutex mutex_;
  Spares warm_;
  std::vector<std::byte*> cold_;
  bool has_grown_ = false;
};

// Sits at the end of its page, so that blocks start aligned. Free blocks are bits and not a list: they then go out in
// order of address however they came back, and a free cell's bytes are left alone (M6).
class Page {
 public:
  explicit Page(std::size_t size) noexcept
      : size_{size}, inverse_{(std::uint64_t{1} << 40) / size + 1}, capacity_{(page_size - sizeof(Page)) / size} {
    std::fill_n(free_.begin(), capacity_ / 64, ~std::uint64_t{0});
    free_[capacity_ / 64] = (std::uint64_t{1} << capacity_ % 64) - 1;
  }

  static void* place_in(void* block) noexcept { return start_of(block) + page_size - sizeof(Page); }
  static std::byte* start_of(void* block) noexcept { return static_cast<std::byte*>(block) - offset_of(block); }

  [[nodiscard]] bool is_full() const noexcept { return used_ == capacity_; }
  [[nodiscard]] bool is_empty() const noexcept { return used_ == 0; }

  std::size_t take(std::span<void*> blocks) noexcept {
    const std::size_t count = std::min(blocks.size(), capacity_ - used_);
    const std::size_t size = size_;
    void** out = blocks.data() + blocks.size();
    void** const end = out - count;
    for (std::size_t word = first_word_; out != end; ++word) {
      std::byte* const base = start_of(this) + word * 64 * size;
      std::uint64_t bits = free_[word];
      for (; bits != 0 && out != end; bits &= bits - 1)
        *--out = base + size * static_cast<unsigned>(std::countr_zero(bits));
      free_[word] = bits;
      first_word_ = word;
    }
    used_ += count;
    return count;
  }

  /// Takes back the leading blocks that lie in this page, and returns how many they are.
  std::size_t give(std::span<void* const> blocks) noexcept {
    const std::uint64_t inverse = inverse_;
    const auto start = reinterpret_cast<std::uintptr_t>(start_of(this));
    std::size_t count = 0;
    std::size_t word = first_word_;
    std::uint64_t bits = 0;  // Gathered in a register, since neighbours tend to come back together.
    for (; count < blocks.size(); ++count) {
      const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(blocks[count]) - start;
      if (offset >= page_size) break;
      const std::size_t index = offset * inverse >> 40;
      if (index / 64 != word) mark(std::exchange(word, index / 64), std::exchange(bits, 0));
      bits |= std::uint64_t{1} << index % 64;
    }
    mark(word, bits);
    used_ -= count;
    return count;
  }

  Page* previous = nullptr;
  Page* next = nullptr;

 private:
  static std::size_t offset_of(void* block) noexcept { return reinterpret_cast<std::uintptr_t>(block) % page_size; }

  void mark(std::size_t word, std::uint64_t bits) noexcept {
    free_[word] |= bits;
    first_word_ = std::min(first_word_, word);
  }

  std::size_t size_;
  std::uint64_t inverse_;  // Divides an offset by size_ with one multiplication.
  std::size_t capacity_;
  std::size_t used_ = 0;
  std::size_t first_word_ = 0;  // No block before this word is free.
  std::array<std::uint64_t, page_size / least_block_size / 64> free_{};
};

// The pages of one block size that are neither full nor empty.
class alignas(64) Shelf {
 public:
  std::size_t take(Arena& arena, std::size_t size, std::span<void*> blocks) {
    const std::lock_guard lock{lock_};
    if (first_ == nullptr) link(*::new (Page::place_in(arena.take())) Page{size});
    const std::size_t count = first_->take(blocks);
    if (first_->is_full()) unlink(*first_);
    return count;
  }

  void give(Arena& arena, std::span<void* const> blocks) {
    const std::lock_guard lock{lock_};
    while (!blocks.empty()) {
      Page& page = *static_cast<Page*>(Page::place_in(blocks.front()));
      if (page.is_full()) link(page);
      blocks = blocks.subspan(page.give(blocks));
      if (page.is_empty()) {
        unlink(page);
        arena.give(Page::start_of(&page));
      }
    }
  }

 private:
  void link(Page& page) noexcept {
    page.previous = nullptr;
    page.next = std::exchange(first_, &page);
    if (page.next != nullptr) page.next->previous = &page;
  }

  void unlink(Page& page) noexcept {
    (page.previous != nullptr ? page.previous->next : first_) = page.next;
    if (page.next != nullptr) page.next->previous = page.previous;
  }

  platform::SpinLock lock_;
  Page* first_ = nullptr;
};

struct Depot {
  // Cells have pages of their own, because a stale reference must always find a cell.
  Arena& arena_for(std::size_t bin) noexcept { return bin == detail::cell_bin ? cell_pages : block_pages; }

  std::array<Shelf, detail::large_bin> shelves;
  Arena cell_pages;
  Arena block_pages;
  std::mutex large_mutex;
  std::map<std::pair<std::size_t, std::align_val_t>, Spares> large;
};

Depot& instance() {
  static Depot& depot = *new Depot;
  return depot;
}

}  // namespace

std::size_t take(std::size_t bin, std::span<void*> blocks) {
  Depot& depot = instance();
  return depot.shelves[bin].take(depot.arena_for(bin), std::max(block_size(bin), least_block_size), blocks);
}

void give(std::size_t bin, std::span<void* const> blocks) noexcept {
  Depot& depot = instance();
  depot.shelves[bin].give(depot.arena_for(bin), blocks);
}

void* take_large(detail::Layout layout) {
  Depot& depot = instance();
  const std::align_val_t alignment{layout.alignment};
  const std::lock_guard lock{depot.large_mutex};
  void* const spare = depot.large[{layout.size, alignment}].take();
  return spare != nullptr ? spare : ::operator new(layout.size, alignment);
}

void give_large(void* block, detail::Layout layout) noexcept {
  Depot& depot = instance();
  const std::lock_guard lock{depot.large_mutex};
  depot.large[{layout.size, std::align_val_t{layout.alignment}}].give(block);
}

void trim(platform::Time before, std::size_t keep_bytes) noexcept {
  Depot& depot = instance();
  depot.cell_pages.trim(before, keep_bytes / 4);
  depot.block_pages.trim(before, keep_bytes - keep_bytes / 4);
  const std::lock_guard lock{depot.large_mutex};
  for (auto& [layout, spares] : depot.large) {
    for (void* block : spares.take_old(before, 0)) ::operator delete(block, layout.second);
  }
}

}  // namespace tarry::scheduler::depot
