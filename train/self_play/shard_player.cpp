#include "train/self_play/shard_player.h"

#include <deque>
#include <mutex>

#include "mcts/inference/line_network.h"
#include "support/system/parallel.h"
#include "train/self_play/batched_play.h"
#include "train/self_play/self_play.h"

namespace qubic {
namespace {

// One shard, while several threads fill it.
class ShardInPlay {
 public:
  ShardInPlay(const ShardOrder& order, const ShardCrew& crew, const Monitor& monitor)
      : order_(order),
        crew_(crew),
        monitor_(monitor),
        queue_(order.games),
        played_{{.rules = order.game.rules(),
                 .iteration = order.iteration,
                 .model_iteration = order.model.iteration,
                 .model_hash = order.model.hash()}} {
    played_.shard.games.resize(order.games.count);
  }

  void play_here() {
    if (queue_.left() == 0) return;
    const Stopwatch watch;
    const auto network = make_line_network(order_.game, order_.model);
    SelfPlayer player(order_.game, *network, order_.config.self_play);
    for (GameRange next = queue_.take(1); next.count > 0; next = queue_.take(1)) {
      played_.shard.games[next.first - order_.games.first] = player.play(
          derive_seed(order_.config.seed, SeedUse::kSelfPlay, order_.iteration, next.first),
          monitor_);
      if (crew_.progress != nullptr) crew_.progress->advance();
    }
    const std::scoped_lock lock(totals_);
    played_.shard.simulations += player.simulations();
    played_.shard.evaluations += player.evaluations();
    played_.seconds += watch.seconds() / crew_.threads;
  }

  void play_remotely() {
    parts_ = crew_.remote->play(order_, queue_, crew_.threads, monitor_, crew_.progress);
  }

  void abandon() { queue_.clear(); }

  PlayedShard finish() {
    Shard& shard = played_.shard;
    for (const auto& [first, bytes] : parts_) {
      Shard part = decode_shard(bytes);
      std::ranges::move(part.games, shard.games.begin() + (first - order_.games.first));
      shard.simulations += part.simulations;
      shard.evaluations += part.evaluations;
    }
    return std::move(played_);
  }

 private:
  const ShardOrder& order_;
  const ShardCrew& crew_;
  const Monitor& monitor_;
  GameQueue queue_;
  std::mutex totals_;
  PlayedShard played_;
  std::vector<RemotePlayers::Part> parts_;
};

std::vector<PlayedShard> play_in_batches(std::span<const ShardOrder> orders, const ShardCrew& crew,
                                         const Monitor& monitor) {
  if (crew.meanwhile) run_with_helpers(crew.threads, crew.meanwhile);
  std::vector<PlayedShard> played;
  for (const auto& [game, config, model, iteration, games] : orders) {
    const Stopwatch watch;
    Shard shard = play_batched({game, config, iteration, games.count, crew.threads, crew.progress},
                               *crew.in_batches(game, model), monitor)
                      .shard;
    shard.model_iteration = model.iteration;
    shard.model_hash = model.hash();
    played.push_back({std::move(shard), watch.seconds()});
  }
  return played;
}

}  // namespace

std::vector<PlayedShard> play_shards(std::span<const ShardOrder> orders, const ShardCrew& crew,
                                     const Monitor& monitor) {
  if (crew.in_batches) return play_in_batches(orders, crew, monitor);
  std::deque<ShardInPlay> shards;
  for (const ShardOrder& order : orders) shards.emplace_back(order, crew, monitor);

  // Remote players get one more thread, which sleeps between messages.
  Helpers helpers;
  const auto work = [&](int thread) {
    if (thread == crew.threads) {
      std::ranges::for_each(shards, &ShardInPlay::play_remotely);
      return;
    }
    if (thread == 0) {
      if (crew.meanwhile) crew.meanwhile(helpers);
      helpers.dismiss();
    }
    std::ranges::for_each(shards, &ShardInPlay::play_here);
    helpers.help(thread);
  };
  run_on_threads(crew.threads + (crew.remote != nullptr ? 1 : 0), work, [&] {
    std::ranges::for_each(shards, &ShardInPlay::abandon);
    helpers.dismiss();
  });

  std::vector<PlayedShard> played;
  for (ShardInPlay& shard : shards) played.push_back(shard.finish());
  return played;
}

PlayedShard play_shard(const ShardOrder& order, const ShardCrew& crew, const Monitor& monitor) {
  return std::move(play_shards({&order, 1}, crew, monitor)[0]);
}

}  // namespace qubic
