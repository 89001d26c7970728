#pragma once

#include <functional>
#include <string_view>

namespace tarry {

enum class LogLevel { info, warning, error };

/// Receives the runtime's log, a line at a time, from any thread but never from two at once.
using LogSink = std::function<void(LogLevel, std::string_view)>;

}  // namespace tarry
