// Refills and drains the calling thread's bins, half a bin at a time.
#include "scheduler/pool.hpp"

#include "platform/memory.hpp"
#include "scheduler/depot.hpp"

#include <algorithm>
#include <utility>

namespace tarry {
namespace {

using detail::Bin;
using detail::bins;
namespace depot = scheduler::depot;

// Guesses: enough that the depot's lock vanishes in the cost per block, and little for a thread to hoard.
constexpr std::size_t most_blocks = 512;
constexpr std::size_t most_bytes = std::size_t{128} * 1024;

// Cells are pooled even under a sanitizer, because stale references read them.
constexpr bool is_pooled(std::size_t index) { return !platform::heap_is_checked || index == detail::cell_bin; }

constinit thread_local bool thread_is_exiting = false;

struct BinCloser {
  ~BinCloser() {
    scheduler::empty_bins();
    for (Bin& bin : bins) delete[] std::exchange(bin, {}).bottom;
    thread_is_exiting = true;
  }
};

// Returns whether the bin can be used. Without one, blocks go to and from the depot singly.
bool open_bin(std::size_t index) noexcept {
  if (bins[index].bottom != nullptr) return true;
  if (thread_is_exiting) return false;
  thread_local const BinCloser closer;
  const std::size_t capacity = std::min(most_blocks, most_bytes / depot::block_size(index));
  void** const stack = new (std::nothrow) void*[capacity];
  if (stack == nullptr) return false;
  bins[index] = {.top = stack, .bottom = stack, .limit = stack + capacity};
  return true;
}

std::size_t half_of(const Bin& bin) noexcept { return static_cast<std::size_t>(bin.limit - bin.bottom) / 2; }

}  // namespace

constinit thread_local std::array<Bin, detail::large_bin + 1> detail::bins{};

void* detail::allocate_slowly(Layout layout) {
  const std::size_t index = bin_of(layout.size);
  if (!is_pooled(index)) return ::operator new(layout.size, std::align_val_t{layout.alignment});
  if (index == large_bin) return depot::take_large(layout);
  if (!open_bin(index)) {
    void* block = nullptr;
    depot::take(index, {&block, 1});
    return block;
  }
  Bin& bin = bins[index];
  const std::span room{bin.bottom, half_of(bin)};
  const std::span taken = room.last(depot::take(index, room));
  bin.top = taken.size() == room.size() ? bin.bottom + taken.size() : std::ranges::copy(taken, bin.bottom).out;
  return *--bin.top;
}

void detail::free_slowly(void* block, Layout layout) noexcept {
  const std::size_t index = bin_of(layout.size);
  if (!is_pooled(index)) return ::operator delete(block, std::align_val_t{layout.alignment});
  if (index == large_bin) return depot::give_large(block, layout);
  if (!open_bin(index)) return depot::give(index, {&block, 1});
  Bin& bin = bins[index];
  if (bin.top == bin.limit) {
    depot::give(index, {bin.bottom, half_of(bin)});  // The older half, which is the colder.
    bin.top = std::copy(bin.bottom + half_of(bin), bin.top, bin.bottom);
  }
  *bin.top++ = block;
}

void scheduler::empty_bins() noexcept {
  for (std::size_t index = 0; index < detail::large_bin; ++index) {
    Bin& bin = bins[index];
    depot::give(index, {bin.bottom, std::exchange(bin.top, bin.bottom)});
  }
}

}  // namespace tarry
