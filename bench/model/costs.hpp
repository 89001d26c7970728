// What the features of the actor model cost. Each function is one run, checks its result, and returns nanoseconds.
#pragma once

namespace bench::model {

/// One `co_await ask`, with the default time-out, in a loop inside one handler.
double ask_in_loop(int asks);

/// One coroutine handler that awaits one ask, and then sends itself the next message.
double ask_per_handler(int asks);

/// Setting a timer and cancelling it, with `pending` others.
double set_and_cancel(int pending);

/// Cancelling a random one of `pending` timers and setting another in its place.
double replace_timer(int pending);

/// How late a timer of a millisecond is on a quiet system, and how late `nanosleep` is: the median of `count`.
double timer_lateness(int count);
double nanosleep_lateness(int count);

/// Publishing to one of `subscribers`, until it has handled the message.
double publish(int subscribers, int rounds);

}  // namespace bench::model
