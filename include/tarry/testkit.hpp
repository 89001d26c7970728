// Everything in tarry::testkit.
#pragma once

#include <tarry/tarry.hpp>
#include <tarry/testkit/explore.hpp>
#include <tarry/testkit/probe.hpp>
#include <tarry/testkit/simulation.hpp>
