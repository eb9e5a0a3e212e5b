#include "eval/openings/openings.h"

#include <mutex>
#include <unordered_set>

#include "engine/solver/solver.h"
#include "eval/positions/position_file.h"
#include "support/core/error.h"
#include "support/core/spec.h"
#include "support/core/text.h"

namespace qubic {

class Openings::Source {
 public:
  virtual ~Source() = default;
  virtual History for_round(std::int64_t round, const Monitor& monitor) = 0;
  virtual bool is_used_up(std::int64_t rounds, const Repeats& match) = 0;
};

namespace {

constexpr int kOpeningAttempts = 1000;
constexpr int kLargeBoard = 36;  // Cells.

// Random openings, distinct under symmetry, in which a short proof finds no win for either side.
// They are found as they are asked for, and repeat once the game has no more.
class BalancedOpenings final : public Openings::Source {
 public:
  BalancedOpenings(const Game& game, std::uint64_t seed, PlayedOpenings played)
      : game_(game), solver_(game), rng_(seed), played_(std::move(played)) {
    for (const auto& [round, moves] : played_)
      first_played_in_.emplace(form_of(history_of(moves)), round);
    find_up_to(0, {});
    if (found_.empty() && played_.empty())
      throw InputError("a short proof decides every opening of {}; use random:PLIES", game.name());
    if (found_.empty()) found_.push_back(history_of(played_.begin()->second));
  }

  History for_round(std::int64_t round, const Monitor& monitor) override {
    if (played_.contains(round)) return history_of(played_.at(round));
    const std::scoped_lock lock(mutex_);
    find_up_to(round, monitor);
    return found_[round % std::ssize(found_)];
  }

  bool is_used_up(std::int64_t rounds, const Repeats& /*match*/) override {
    const std::scoped_lock lock(mutex_);
    find_up_to(rounds, {});
    return rounds >= std::ssize(found_);
  }

 private:
  History history_of(const std::vector<Move>& moves) const {
    History history(game_);
    for (const Move move : moves) history.play(move);
    return history;
  }

  Position form_of(const History& opening) const {
    return game_.symmetries().canonical(opening.position()).position;
  }

  void find_up_to(std::int64_t round, const Monitor& monitor) {
    while (std::ssize(found_) <= round && !exhausted_) {
      monitor.throw_if_stopped();
      exhausted_ = !take_played() && !find_another();
    }
  }

  // The next round's opening, if it was played and was new then.
  bool take_played() {
    const auto played = played_.find(std::ssize(found_));
    if (played == played_.end()) return false;
    History opening = history_of(played->second);
    if (first_played_in_.at(form_of(opening)) != played->first) return false;
    found_.push_back(std::move(opening));
    return true;
  }

  bool find_another() {
    constexpr std::size_t kMostOpenings = 100'000;
    constexpr std::int64_t kShortProof = 200;
    const int fewest_plies = game_.board().cell_count() >= kLargeBoard ? 4 : 2;
    for (int attempt = 0; attempt < kOpeningAttempts && found_.size() < kMostOpenings; ++attempt) {
      const std::optional<History> opening =
          random_opening(game_, fewest_plies + rng_.below(3), rng_);
      if (!opening || !seen_.insert(form_of(*opening)).second) continue;
      if (first_played_in_.contains(form_of(*opening))) {
        attempt = -1;  // As after finding it, so that a resumed tournament finds all the same ones.
        continue;
      }
      solver_.forget();
      if (solver_.solve(opening->position(), Budget{kShortProof}).value.value_or(Outcome::kDraw) !=
          Outcome::kDraw)
        continue;
      found_.push_back(*opening);
      return true;
    }
    return false;
  }

  const Game& game_;
  Solver solver_;
  Rng rng_;
  PlayedOpenings played_;
  std::unordered_map<Position, std::int64_t, PositionHash> first_played_in_;  // By form.
  std::mutex mutex_;
  std::unordered_set<Position, PositionHash> seen_;
  std::vector<History> found_;
  bool exhausted_ = false;
};

std::optional<History> try_random_openings(const Game& game, int plies, std::uint64_t seed) {
  Rng rng(seed);
  for (int attempt = 0; attempt < kOpeningAttempts; ++attempt) {
    if (std::optional<History> opening = random_opening(game, plies, rng)) return opening;
  }
  return std::nullopt;
}

class RandomOpenings final : public Openings::Source {
 public:
  RandomOpenings(const Game& game, int plies, std::uint64_t seed)
      : game_(game), plies_(plies), seed_(seed), sure_(try_random_openings(game, plies, 0)) {
    if (!sure_) throw InputError("{} is over before {} random moves", game.name(), plies);
  }

  History for_round(std::int64_t round, const Monitor& /*monitor*/) override {
    return try_random_openings(game_, plies_, derive_seed(seed_, round)).value_or(*sure_);
  }

  bool is_used_up(std::int64_t /*rounds*/, const Repeats& match) override {
    const std::scoped_lock lock(mutex_);
    std::optional<std::int64_t>& known = counts_[match.forms_are_alike() ? 1 : 0];
    if (!known) known = count(match.forms_are_alike());
    return match.distinct_openings() >= *known;
  }

 private:
  std::int64_t count(bool merges_symmetric) const {
    constexpr std::size_t kTooManyToUseUp = 5000;
    std::unordered_set<Position, PositionHash> positions{Position()};
    for (int ply = 0; ply < plies_; ++ply) {
      for (const Position& position : std::exchange(positions, {})) {
        for (const Move move : game_.legal_moves(position) - game_.completing_moves(position)) {
          const Position next = game_.play(position, move);
          positions.insert(merges_symmetric ? game_.symmetries().canonical(next).position : next);
        }
        if (positions.size() > kTooManyToUseUp) return Budget::kUnlimited;
      }
    }
    return std::ssize(positions);
  }

  const Game& game_;
  int plies_;
  std::uint64_t seed_;
  std::optional<History> sure_;
  std::mutex mutex_;
  std::array<std::optional<std::int64_t>, 2> counts_;  // Of positions, and of their forms.
};

class ListedOpenings final : public Openings::Source {
 public:
  explicit ListedOpenings(std::vector<History> all) : all_(std::move(all)) {}

  History for_round(std::int64_t round, const Monitor& /*monitor*/) override {
    return all_[round % std::ssize(all_)];
  }

  bool is_used_up(std::int64_t rounds, const Repeats& /*match*/) override {
    return rounds >= std::ssize(all_);
  }

 private:
  std::vector<History> all_;
};

}  // namespace

std::optional<History> random_opening(const Game& game, int plies, Rng& rng) {
  History history(game);
  while (plies-- > 0) {
    const MoveSet moves =
        game.legal_moves(history.position()) - game.completing_moves(history.position());
    if (moves.empty()) return std::nullopt;
    history.play(random_move(moves, rng));
  }
  return history.is_over() ? std::nullopt : std::optional(history);
}

std::string usual_openings(const Game& game) {
  const int plies = game.board().cell_count() >= kLargeBoard ? 4 : 2;
  return try_random_openings(game, plies, 0) ? fmt::format("random:{}", plies) : "none";
}

Openings::Openings(const Game& game, std::string_view spec, std::uint64_t seed, bool shuffled,
                   PlayedOpenings played)
    : spec_(keyword(spec)) {
  if (spec_ == "none") {
    source_ = std::make_shared<ListedOpenings>(std::vector{History(game)});
  } else if (spec_ == "balanced") {
    source_ = std::make_shared<BalancedOpenings>(game, seed, std::move(played));
  } else if (spec_.starts_with("random:")) {
    Spec random(spec_);
    const auto plies = static_cast<int>(
        parse_integer(random.argument().value_or(""), 0, game.board().cell_count() - 1));
    random.finish();
    source_ = std::make_shared<RandomOpenings>(game, plies, seed);
  } else {
    spec_ = spec;
    read_file(game, seed, shuffled);
  }
}

void Openings::read_file(const Game& game, std::uint64_t seed, bool shuffled) {
  const Path file = expand_home(spec_);
  if (std::error_code unreadable; !std::filesystem::exists(file, unreadable))
    throw InputError("expected none, random:PLIES, balanced or a file, got {}", quote(spec_));
  std::vector<History> listed;
  read_rows(game, file, RowUse::kOpening, [&](PositionRow row) {
    file_hash_ = derive_seed(file_hash_, row.start.position().hash());
    lists_moves_ |= !row.best.empty();
    listed.push_back(std::move(row.start));
  });
  is_shuffled_ = shuffled;
  Rng rng(seed);
  for (auto left = static_cast<int>(listed.size()); shuffled && left > 1; --left)
    std::swap(listed[left - 1], listed[rng.below(left)]);
  source_ = std::make_shared<ListedOpenings>(std::move(listed));
}

Openings Openings::by_default(const Game& game, std::uint64_t seed) {
  try {
    return {game, "balanced", seed};
  } catch (const InputError&) {
    return {game, usual_openings(game), seed};
  }
}

History Openings::for_round(std::int64_t round, const Monitor& monitor) const {
  return source_->for_round(round, monitor);
}

bool Openings::are_used_up(std::int64_t rounds, const Repeats& match) const {
  return source_->is_used_up(rounds, match);
}

}  // namespace qubic
