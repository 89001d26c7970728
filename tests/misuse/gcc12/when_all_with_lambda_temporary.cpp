// expect: bind the ask to a local first

#include <tarry/tarry.hpp>

struct Find {
  using Reply = int;
  std::function<bool()> test;
};

tarry::Task<> misuse(tarry::Address<Find> store, std::string key) {
  auto replies = co_await tarry::when_all(store.ask<Find>([key] { return key.empty(); }));
}
