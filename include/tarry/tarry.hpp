// Everything in the core library.
#pragma once

#include <tarry/address.hpp>
#include <tarry/ref.hpp>
#include <tarry/result.hpp>
#include <tarry/self.hpp>
#include <tarry/settings.hpp>
#include <tarry/stop_signal.hpp>
#include <tarry/system.hpp>
#include <tarry/task.hpp>
#include <tarry/topic.hpp>
#include <tarry/when.hpp>
