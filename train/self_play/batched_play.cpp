#include "train/self_play/batched_play.h"

#include <algorithm>
#include <atomic>
#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <deque>

#include "support/system/helpers.h"
#include "train/self_play/self_play.h"

namespace qubic {
namespace {

namespace context = boost::context;

// A player whose game goes on only when it is resumed, and then until its next evaluation. Any
// thread may resume it.
class SuspendedPlayer final : private Evaluator {
 public:
  SuspendedPlayer(const BatchedOrder& order, Shard& shard, const Monitor& monitor)
      : order_(order), shard_(shard), monitor_(monitor) {}

  void assign_game(int number) { number_ = number; }
  void answer(const Evaluation& evaluation) { answer_ = &evaluation; }

  int last_thread() const { return last_thread_; }

  void resume(int thread) noexcept {
    last_thread_ = thread;
    try {
      if (!player_) {
        player_.emplace(order_.game, static_cast<Evaluator&>(*this), order_.config.self_play);
        games_ = {std::allocator_arg, context::protected_fixedsize_stack(kStackBytes),
                  [this](context::fiber&& resumer) { return play_games(std::move(resumer)); }};
      }
      games_ = std::move(games_).resume();
    } catch (const std::exception&) {
      error_ = std::current_exception();
    }
  }

  // Nothing once its game is over. Throws what ended the game early.
  const std::optional<Position>& question() const {
    if (error_) std::rethrow_exception(error_);
    return question_;
  }

  // Once its last game is over. Afterwards its stack has nothing to unwind.
  void retire() {
    number_.reset();
    games_ = std::move(games_).resume();
    shard_.simulations += player_->simulations();
    shard_.evaluations += player_->evaluations();
  }

 private:
  static constexpr std::size_t kStackBytes = 2 * kMegabyte;

  context::fiber play_games(context::fiber&& resumer) {
    resumer_ = std::move(resumer);
    try {
      while (number_) {
        shard_.games[*number_] = player_->play(
            derive_seed(order_.config.seed, SeedUse::kSelfPlay, order_.iteration, *number_),
            monitor_);
        suspend(std::nullopt);
      }
    } catch (const std::exception&) {  // Not `...`: a fiber is unwound by an exception.
      error_ = std::current_exception();
    }
    return std::move(resumer_);
  }

  void suspend(const std::optional<Position>& question) {
    question_ = question;
    resumer_ = std::move(resumer_).resume();
  }

  Evaluation evaluate(const Position& position) override {
    suspend(position);
    return *answer_;
  }

  const BatchedOrder& order_;
  Shard& shard_;
  const Monitor& monitor_;
  std::optional<SelfPlayer> player_;
  std::optional<int> number_;
  int last_thread_ = 0;
  std::optional<Position> question_;
  const Evaluation* answer_ = nullptr;
  std::exception_ptr error_;
  context::fiber resumer_;
  context::fiber games_;  // The last, so that it unwinds while the rest is still there.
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
      start_game(players_.emplace_back(order, played_.shard, monitor), ready_);
  }

  BatchedShard play(Helpers& helpers) {
    while (!ready_.empty() || !waiting_.empty()) {
      choose_batch();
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
  using Players = std::vector<SuspendedPlayer*>;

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
    for (SuspendedPlayer* const player : ready_)
      lanes_[player->last_thread()].players.push_back(player);
  }

  // Its own first, and then it helps with the others.
  void search_lanes(int thread) {
    for (std::size_t step = 0; step < lanes_.size(); ++step) {
      auto& [players, taken] = lanes_[(thread + step) % lanes_.size()];
      for (std::size_t next = taken++; next < players.size(); next = taken++)
        players[next]->resume(thread);
    }
  }

  void start_game(SuspendedPlayer& player, Players& ready) {
    player.assign_game(started_++);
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
      std::ranges::nth_element(waiting_, end - 1, {},
                               [](const auto* player) { return player->question()->ply(); });
    }
    batch_.assign(waiting_.begin(), end);
    waiting_.erase(waiting_.begin(), end);
    ++played_.batches;
  }

  void evaluate_batch() noexcept {
    try {
      positions_.clear();
      for (const SuspendedPlayer* const player : batch_) positions_.push_back(*player->question());
      evaluator_.evaluate(positions_, std::span(evaluations_).first(batch_.size()));
    } catch (const std::exception&) {
      error_ = std::current_exception();
    }
  }

  void end_round() {
    for (std::size_t row = 0; row < batch_.size(); ++row) batch_[row]->answer(evaluations_[row]);
    evaluations_.swap(earlier_evaluations_);
    for (SuspendedPlayer* const player : ready_) {
      if (player->question()) {
        waiting_.push_back(player);
        continue;
      }
      if (order_.progress != nullptr) order_.progress->advance();
      started_ < order_.games ? start_game(*player, batch_) : player->retire();
    }
    ready_.swap(batch_);
    batch_.clear();
  }

  const BatchedOrder& order_;
  BatchEvaluator& evaluator_;
  std::size_t batch_size_;
  BatchedShard played_;
  int started_ = 0;
  std::deque<SuspendedPlayer> players_;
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
