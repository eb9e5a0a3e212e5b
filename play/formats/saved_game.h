#pragma once

#include <memory>
#include <string>

#include "eval/agents/game_record.h"
#include "support/documents/settings.h"

namespace qubic {

// A record together with the game that it refers to.
struct SavedGame {
  std::unique_ptr<const Game> game;
  GameRecord record;
};

std::string encode_saved_game(const GameRecord& record);

// Throws InputError naming the file and line.
SavedGame decode_saved_game(Settings settings);

}  // namespace qubic
