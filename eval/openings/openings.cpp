#include "eval/openings/openings.h"

#include <mutex>
#include <unordered_set>

#include "eval/openings/balanced_openings.h"
#include "eval/positions/position_file.h"
#include "support/core/error.h"
#include "support/core/spec.h"
#include "support/core/text.h"

namespace qubic {

namespace {

std::optional<History> try_random_openings(const Game& game, int plies, std::uint64_t seed) {
  Rng rng(seed);
  for (int attempt = 0; attempt < kOpeningAttempts; ++attempt) {
    if (std::optional<History> opening = random_opening(game, plies, rng)) return opening;
  }
  return std::nullopt;
}

class RandomOpenings final : public OpeningSource {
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
        for (const Move move : opening_moves(game_, position)) {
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

class ListedOpenings final : public OpeningSource {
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

std::string usual_openings(const Game& game) {
  const int plies = usual_opening_plies(game);
  return try_random_openings(game, plies, 0) ? fmt::format("random:{}", plies) : "none";
}

Openings::Openings(const Game& game, std::string_view spec, std::uint64_t seed, bool shuffled,
                   PlayedOpenings played, const OpeningJudge& judge)
    : spec_(keyword(spec)) {
  if (spec_ == "none") {
    source_ = std::make_shared<ListedOpenings>(std::vector{History(game)});
  } else if (spec_ == "balanced") {
    source_ = balanced_openings(game, seed, std::move(played), judge);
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
  constexpr std::string_view kOffsets = "offsets:";
  const bool is_offsets = lower_case(spec_).starts_with(kOffsets);
  const Path file = expand_home(spec_.substr(is_offsets ? kOffsets.size() : 0));
  if (std::error_code unreadable; !std::filesystem::exists(file, unreadable))
    throw InputError("expected none, random:PLIES, balanced or a file, got {}", quote(spec_));
  std::vector<History> listed;
  read_rows(game, file, is_offsets ? RowUse::kOpeningInOffsets : RowUse::kOpening,
            [&](PositionRow row) {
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

Openings Openings::by_default(const Game& game, std::uint64_t seed, const OpeningJudge& judge) {
  try {
    return {game, "balanced", seed, false, {}, judge};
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
