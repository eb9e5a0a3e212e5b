#pragma once

#include <cstdint>

namespace qubic {

// What a threat search leaves out. Independent threats can be made in any order and any number,
// and trying all of those is most of an exhaustive search. Either shortcut can miss a win, where
// counter-threats make the order matter.
enum class ThreatShortcut : std::uint8_t {
  kNone,

  // A threat that has failed is not made later either, unless it has gained a line since.
  kOneOrder,

  // A threat that opens no new one can wait until it is needed, so the next must share a line with
  // it. This is quicker and misses fewer, but needs a table, and a game without gravity.
  kNoIdleThreats,
};

}  // namespace qubic
