#include "eval/tournament/openings.h"

#include <memory>
#include <mutex>
#include <unordered_set>

#include "engine/solver/solver.h"
#include "eval/strength/position_file.h"
#include "support/core/error.h"
#include "support/core/spec.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr int kOpeningAttempts = 1000;
constexpr int kLargeBoard = 36;  // Cells.

// Random openings, distinct under symmetry, in which a short proof finds no win for either side.
// They are found as they are asked for, and repeat once the game has no more.
class BalancedOpenings {
 public:
  // A resumed tournament finds its openings again, so a seed must keep giving the same ones.
  BalancedOpenings(const Game& game, std::uint64_t seed)
      : game_(game), solver_(game, {.is_plain = true}), rng_(seed) {
    if (!find_another())
      throw InputError("a short proof decides every opening of {}; use random:PLIES", game.name());
  }

  History operator[](std::int64_t round) {
    const std::scoped_lock lock(mutex_);
    while (std::ssize(found_) <= round && !exhausted_) exhausted_ = !find_another();
    return found_[round % std::ssize(found_)];
  }

 private:
  bool find_another() {
    constexpr std::size_t kMostOpenings = 100'000;
    constexpr std::int64_t kShortProof = 200;
    const int fewest_plies = game_.board().cell_count() >= kLargeBoard ? 4 : 2;
    for (int attempt = 0; attempt < kOpeningAttempts && found_.size() < kMostOpenings; ++attempt) {
      const std::optional<History> opening =
          random_opening(game_, fewest_plies + rng_.below(3), rng_);
      if (!opening ||
          !seen_.insert(game_.symmetries().canonical(opening->position()).position).second)
        continue;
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

Openings::Openings(const Game& game, std::string_view spec, std::uint64_t seed, bool shuffled)
    : spec_(keyword(spec)) {
  if (spec_ == "none") {
    for_round_ = [&game](std::int64_t /*round*/) { return History(game); };
  } else if (spec_ == "balanced") {
    for_round_ = [book = std::make_shared<BalancedOpenings>(game, seed)](std::int64_t round) {
      return (*book)[round];
    };
  } else if (spec_.starts_with("random:")) {
    Spec random(spec_);
    const auto plies = static_cast<int>(
        parse_integer(random.argument().value_or(""), 0, game.board().cell_count() - 1));
    random.finish();
    const std::optional<History> sure = try_random_openings(game, plies, 0);
    if (!sure) throw InputError("{} is over before {} random moves", game.name(), plies);
    for_round_ = [&game, plies, seed, sure](std::int64_t round) {
      return try_random_openings(game, plies, derive_seed(seed, round)).value_or(*sure);
    };
  } else {
    spec_ = spec;
    const Path file = expand_home(spec_);
    if (std::error_code unreadable; !std::filesystem::exists(file, unreadable)) {
      throw InputError("expected none, random:PLIES, balanced or a file, got {}", quote(spec));
    }
    std::vector<History> listed;
    read_rows(game, file, RowUse::kOpening, [&](History start, MoveSet best) {
      file_hash_ = derive_seed(file_hash_, start.position().hash());
      lists_moves_ |= !best.empty();
      listed.push_back(std::move(start));
    });
    is_shuffled_ = shuffled;
    Rng rng(seed);
    for (auto left = static_cast<int>(listed.size()); shuffled && left > 1; --left)
      std::swap(listed[left - 1], listed[rng.below(left)]);
    for_round_ = [all = std::move(listed)](std::int64_t round) {
      return all[round % std::ssize(all)];
    };
  }
}

}  // namespace qubic
