#pragma once

#include <cstdint>
#include <span>

#include "engine/certificate/certificate.h"
#include "support/core/monitor.h"

// Checks a certificate against every defence. It uses the rules and nothing of any search.

namespace qubic {

struct Verified {
  std::int64_t strategic_moves = 0;  // The winner's moves that neither block nor threaten.
  std::int64_t defences = 0;
};

// Throws Failure, naming the line, unless the certificate proves its winner's win.
Verified verify(const Certificate& certificate, const Monitor& monitor = {});

// The same, reading the steps as they are needed.
Verified verify(CertificateReader reader, const Monitor& monitor = {});

// Whether the mover has won, wins at once, or wins by making these threats in turn.
bool forces_win(const Game& game, const Position& position, std::span<const Move> threats);

}  // namespace qubic
