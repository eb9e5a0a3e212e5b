#include "train/self_play/batched_play.h"

#include <algorithm>
#include <atomic>
#include <deque>

#include "support/system/helpers.h"
#include "train/self_play/suspended_player.h"

namespace qubic {
namespace {

struct BatchedPlayer {
  BatchedPlayer(const BatchedOrder& order, const Monitor& monitor)
      : player(order.game, order.config.self_play, monitor) {}

  SuspendedPlayer player;
  int last_thread = 0;
};

class Rounds {
 public:
  Rounds(const BatchedOrder& order, BatchEvaluator& evaluator, const Monitor& monitor)
      : order_(order),
        evaluator_(evaluator),
        batch_size_(order.config.self_play.batch),
        played_{{.rules = order.game.rules(), .iteration = order.iteration}},
        lanes_(order.threads),
        evaluations_(batch_size_),
        earlier_evaluations_(batch_size_) {
    played_.shard.games.resize(order.games);
    // One batch is searched while another is evaluated, and a few games are always just starting.
    const int at_once = 2 * order.config.self_play.batch + order.config.self_play.batch / 4;
    while (started_ < std::min(order.games, at_once))
      start_game(players_.emplace_back(order, monitor), ready_);
  }

  BatchedShard play(Helpers& helpers) {
    while (!ready_.empty() || !waiting_.empty()) {
      choose_batch();
      share_spare_rows();
      fill_lanes();
      const int lanes = static_cast<int>(std::min(lanes_.size(), ready_.size()));
      helpers.share(lanes + (batch_.empty() ? 0 : 1), [&](int item, int thread) {
        item < lanes ? search_lanes(thread) : evaluate_batch();
      });
      if (error_) std::rethrow_exception(error_);
      end_round();
    }
    return std::move(played_);
  }

 private:
  using Players = std::vector<BatchedPlayer*>;

  // The ready players that one thread ran last, and whose memory is still in its cache.
  struct alignas(64) Lane {
    Players players;
    std::atomic<std::size_t> taken = 0;
  };

  void fill_lanes() {
    for (Lane& lane : lanes_) {
      lane.players.clear();
      lane.taken = 0;
    }
    for (BatchedPlayer* const player : ready_)
      lanes_[player->last_thread].players.push_back(player);
  }

  // Its own first, and then it helps with the others.
  void search_lanes(int thread) {
    for (std::size_t step = 0; step < lanes_.size(); ++step) {
      auto& [players, taken] = lanes_[(thread + step) % lanes_.size()];
      for (std::size_t next = taken++; next < players.size(); next = taken++) {
        players[next]->last_thread = thread;
        players[next]->player.resume();
      }
    }
  }

  void start_game(BatchedPlayer& player, Players& ready) {
    const int number = started_++;
    player.player.assign_game(
        derive_seed(order_.config.seed, SeedUse::kSelfPlay, order_.iteration, number),
        played_.shard.games[number]);
    ready.push_back(&player);
  }

  // A batch waits for the games that are about to ask if it is not full, or if no game is left to
  // start: from then on the longest decides how many batches there are, and must miss none.
  void choose_batch() {
    if (!ready_.empty() && (waiting_.size() < batch_size_ || started_ == order_.games)) return;
    const auto end =
        waiting_.begin() + static_cast<std::ptrdiff_t>(std::min(batch_size_, waiting_.size()));
    // At the last, the youngest go first. The long games then end with the rest, and not alone.
    if (started_ == order_.games) {
      std::ranges::nth_element(waiting_, end - 1, {}, [](const auto* player) {
        return player->player.questions()[0].ply();
      });
    }
    batch_.assign(waiting_.begin(), end);
    waiting_.erase(waiting_.begin(), end);
    positions_.clear();
    for (const BatchedPlayer* const each : batch_)
      std::ranges::copy(each->player.questions(), std::back_inserter(positions_));
    ++played_.batches;
    played_.rows += std::ssize(positions_);
  }

  // The last games cannot fill a batch, so they share its spare rows for their guesses.
  void share_spare_rows() {
    const std::size_t under_way = ready_.size() + waiting_.size() + batch_.size();
    if (!order_.config.self_play.guesses || under_way >= batch_size_) return;
    const std::size_t spare = batch_size_ - under_way;
    for (std::size_t rank = 0; rank < ready_.size(); ++rank)
      ready_[rank]->player.allow_guesses((spare + rank) / ready_.size());
  }

  void evaluate_batch() noexcept {
    try {
      evaluator_.evaluate(positions_, std::span(evaluations_).first(positions_.size()));
    } catch (const std::exception&) {
      error_ = std::current_exception();
    }
  }

  void end_round() {
    for (std::size_t row = 0; BatchedPlayer* const each : batch_) {
      const std::size_t rows = each->player.questions().size();
      each->player.answer(std::span(evaluations_).subspan(std::exchange(row, row + rows), rows));
    }
    evaluations_.swap(earlier_evaluations_);
    for (BatchedPlayer* const player : ready_) {
      if (!player->player.questions().empty()) {
        waiting_.push_back(player);
        continue;
      }
      if (order_.progress != nullptr) order_.progress->advance();
      started_ < order_.games ? start_game(*player, batch_) : player->player.retire(played_.shard);
    }
    ready_.swap(batch_);
    batch_.clear();
  }

  const BatchedOrder& order_;
  BatchEvaluator& evaluator_;
  std::size_t batch_size_;
  BatchedShard played_;
  int started_ = 0;
  std::deque<BatchedPlayer> players_;
  Players ready_, waiting_, batch_;  // They search in this round, wait, or are evaluated in it.
  std::vector<Lane> lanes_;
  std::vector<Position> positions_;
  std::vector<Evaluation> evaluations_;
  std::vector<Evaluation> earlier_evaluations_;  // The ready players are still to read these.
  std::exception_ptr error_;
};

}  // namespace

BatchedShard play_batched(const BatchedOrder& order, BatchEvaluator& evaluator,
                          const Monitor& monitor) {
  Rounds rounds(order, evaluator, monitor);
  BatchedShard played;
  run_with_helpers(order.threads, [&](Helpers& helpers) { played = rounds.play(helpers); });
  return played;
}

}  // namespace qubic
