#pragma once

#include "train/self_play/shard_player.h"

namespace qubic::test {

inline Shard some_games(const Game& game, int games, int threads, int iteration = 1) {
  TrainingConfig config;
  config.self_play = {.games = games, .simulations = 16, .play_out = 0.5};
  return play_shard({game, config, Model::untrained(game.rules(), {}, 1), iteration}, {threads})
      .shard;
}

}  // namespace qubic::test
