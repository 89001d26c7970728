#pragma once

namespace tarry {

/// What `try_tell` did with a message.
enum class Delivery {
  queued,   ///< It is in the mailbox. It still becomes a dead letter if the actor stops before its turn.
  stopped,  ///< The actor has stopped or is stopping, and the message is a dead letter.
};

}  // namespace tarry
