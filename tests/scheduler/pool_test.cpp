#include "scheduler/pool.hpp"

#include "platform/futex.hpp"
#include "platform/memory.hpp"
#include "support/memory.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>
#include <thread>

namespace tarry::test {
namespace {

using detail::bin_of;
using detail::Layout;
namespace depot = scheduler::depot;

TEST(SizeClasses, AreTheSmallestThatFitAndKeepEveryAlignment) {
  for (std::size_t size = 1; size <= detail::largest_binned_size; ++size) {
    const std::size_t bin = bin_of(size);
    ASSERT_NE(bin, detail::cell_bin);
    ASSERT_LT(bin, detail::large_bin);
    ASSERT_GE(depot::block_size(bin), size);
    ASSERT_TRUE(bin == 1 || depot::block_size(bin - 1) < size) << size;
    ASSERT_EQ(depot::block_size(bin) % (std::size_t{1} << std::countr_zero(size)), 0) << size;
  }
}

// A block that is filled with a mark of its own, which any overlap would damage.
struct Block {
  static Block allocate(std::minstd_rand& random) {
    const std::size_t alignment = std::size_t{8} << random() % 10;
    const Layout layout{alignment * (1 + random() % 10), alignment};
    const Block block{static_cast<char*>(detail::allocate(layout)), layout, static_cast<char>(random())};
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(block.bytes) % alignment, 0);
    std::memset(block.bytes, block.mark, layout.size);
    return block;
  }

  void free() const {
    EXPECT_TRUE(bytes[0] == mark && std::memcmp(bytes, bytes + 1, layout.size - 1) == 0);
    detail::deallocate(bytes, layout);
  }

  char* bytes;
  Layout layout;
  char mark;
};

TEST(Pool, BlocksAreAlignedAndDisjointWhicheverThreadFreesThem) {
  std::array<std::vector<Block>, 2> held;
  for (unsigned round = 0; round < 4; ++round) {
    std::array<std::jthread, 2> threads;
    for (const unsigned index : {0U, 1U}) {
      threads.at(index) = std::jthread{[&blocks = held.at(index), seed = 2 * round + index + 1] {
        std::minstd_rand random{seed};
        while (blocks.size() < 4000) blocks.push_back(Block::allocate(random));
        std::ranges::shuffle(blocks, random);
        for (; blocks.size() > 1000; blocks.pop_back()) blocks.back().free();
      }};
    }
  }
  for (const auto& blocks : held) std::ranges::for_each(blocks, &Block::free);
  scheduler::empty_bins();  // Or they pin pages that later tests expect to be released.
}

TEST(Pool, ReusesBlocksThatAnotherThreadFreed) {
  if (platform::heap_is_checked) GTEST_SKIP() << "a sanitizer's heap stands in for the pool";
  for (const Layout layout : {Layout{1024, 8}, Layout{65536, 8}}) {
    std::set<void*> seen;
    std::vector<void*> blocks(500);
    for (int round = 0; round < 20; ++round) {
      for (void*& block : blocks) seen.insert(block = detail::allocate(layout));
      std::jthread{[&] {
        for (void* block : blocks) detail::deallocate(block, layout);
      }}.join();
    }
    EXPECT_LE(seen.size(), 3 * blocks.size());
  }
}

TEST(Pool, ServesAThreadThatIsExiting) {
  struct LastWords {
    ~LastWords() {
      std::minstd_rand random{1};
      for (int count = 0; count < 100; ++count) Block::allocate(random).free();
    }
  };
  std::jthread{[] {
    thread_local const LastWords outlives_the_bins;
    std::minstd_rand random{1};
    Block::allocate(random).free();
  }}.join();
}

TEST(Depot, ReleasesOnlyMemoryThatHasBeenFreeLongEnough) {
  const std::vector<void*> kept = take_burst();
  const std::vector<void*> freed = take_burst();
  const platform::Time before = platform::now() - std::chrono::nanoseconds{1};
  depot::give(burst_bin, freed);
  depot::trim(before);
  EXPECT_EQ(resident_share(freed), 1);
  depot::trim(platform::never);
  EXPECT_LT(resident_share(freed), 0.1);
  EXPECT_TRUE(std::ranges::all_of(kept, [](void* block) { return *static_cast<char*>(block) == 1; }));
  depot::give(burst_bin, kept);
}

}  // namespace
}  // namespace tarry::test
