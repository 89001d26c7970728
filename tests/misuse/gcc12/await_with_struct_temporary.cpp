// expect: bind the ask to a local first

#include <tarry/tarry.hpp>

struct Get {
  using Reply = int;
  std::string key;
};

tarry::Task<> misuse(tarry::Address<Get> store) {
  auto reply = co_await store.ask<Get>(Get{"key"}).within(std::chrono::seconds{1});
}
