#pragma once

namespace bench {

enum class Placement {
  free,         ///< The runtime decides.
  alternating,  ///< Actors are held on workers 0 and 1 in turn, so that their messages cross between threads.
};

}  // namespace bench
