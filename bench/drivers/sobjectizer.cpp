// The ask workload on SObjectizer 5.8, with one agent on a thread of its own.

#include <future>
#include <so_5/all.hpp>
#include <string>
#include <utility>

#include "protocol.hpp"

namespace {

namespace one_thread = so_5::disp::one_thread;
namespace queues = so_5::disp::mpsc_queue_traits;

struct Polled final : so_5::message_t {
  int number;
  driver::PolledSlot* answer;

  Polled(int its_number, driver::PolledSlot* slot) : number(its_number), answer(slot) {}
};

struct Promised final : so_5::message_t {
  int number;
  mutable std::promise<int> answer;

  Promised(int its_number, std::promise<int> promise) : number(its_number), answer(std::move(promise)) {}
};

class Server final : public so_5::agent_t {
 public:
  using agent_t::agent_t;

  void so_define_agent() override {
    so_subscribe_self()
        .event([](const Polled& request) { request.answer->put(request.number + 1); })
        .event([](const Promised& request) { request.answer.set_value(request.number + 1); });
  }
};

so_5::mbox_t start_server(so_5::environment_t& environment, const queues::lock_factory_t& locks) {
  one_thread::disp_params_t parameters;
  parameters.tune_queue_params([&](queues::queue_params_t& queue) { queue.lock_factory(locks); });
  return environment.introduce_coop(one_thread::make_dispatcher(environment, "server", parameters).binder(),
                                    [](so_5::coop_t& coop) { return coop.make_agent<Server>()->so_direct_mbox(); });
}

// The default lock spins for a millisecond before it sleeps.
driver::Latency serve_spinning(const driver::Load& load) {
  driver::PolledSlot answer;
  so_5::wrapped_env_t runtime;
  const so_5::mbox_t server = start_server(runtime.environment(), queues::combined_lock_factory());
  return driver::measure(load, [&](int number) {
    so_5::send<Polled>(server, number, &answer);
    return answer.take();
  });
}

driver::Latency serve_sleeping(const driver::Load& load) {
  so_5::wrapped_env_t runtime;
  const so_5::mbox_t server = start_server(runtime.environment(), queues::simple_lock_factory());
  return driver::measure(load, [&](int number) {
    std::promise<int> promise;
    std::future<int> answer = promise.get_future();
    so_5::send<Promised>(server, number, std::move(promise));
    return answer.get();
  });
}

}  // namespace

int main(int argc, char** argv) {
  const std::string version = "5." + std::to_string(SO_5_VERSION_MAJOR) + '.' + std::to_string(SO_5_VERSION_MINOR);
  return driver::main(argc, argv, "SObjectizer", version, {},
                      {{"1w-spinning", serve_spinning}, {"1w-sleeping", serve_sleeping}});
}
