// expect: tarry: a Task can await an ask, a Task, sleep_for, when_all or when_any
// expect: suspend_always

#include <tarry/tarry.hpp>

tarry::Task<> misuse() { co_await std::suspend_always{}; }
