// The subcommands of tarry-bench. A new one is a file in this folder, a line here and an entry in main.cpp's list.
#pragma once

#include "harness/command.hpp"

namespace bench {

Command savina_command();
Command peers_command();
Command idling_command();
Command elastic_command();
Command footprint_command();
Command model_command();

/// Offers Tarry's workloads through drivers/protocol.hpp. Takes and returns what main() does.
int driver_main(int argc, const char* const* argv);

}  // namespace bench
