#include "train/data/shard.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "engine/rules/history.h"
#include "support/core/error.h"

namespace qubic {
namespace {

enum class TurnKind : std::uint8_t { kUnsearched, kSearched, kProved };

// A shard's games as the file stores them: end to end, one array for each field.
struct Columns {
  std::vector<std::uint16_t> lengths;
  std::vector<std::int8_t> outcomes;
  std::vector<std::uint16_t> moves;
  std::vector<std::uint8_t> searched;
  std::vector<float> policies;  // These two have a row for each searched move.
  std::vector<float> values;
  std::vector<std::int64_t> visits;  // Empty, or else laid out like the policies.
  std::vector<float> move_values;

  void add_move_values(const std::vector<MoveResult>& results, std::size_t width) {
    const std::size_t start = visits.size();
    visits.resize(start + width);
    move_values.resize(start + width, std::numeric_limits<float>::quiet_NaN());
    for (const auto [move, count, value] : results) {
      visits[start + move.index()] = count;
      move_values[start + move.index()] = value;
    }
  }
};

constexpr float kTolerance = 1e-3F;

bool is_distribution(std::span<const float> shares) {
  return std::ranges::all_of(shares, [](float share) { return share >= -kTolerance; }) &&
         std::abs(std::accumulate(shares.begin(), shares.end(), 0.0F) - 1) < kTolerance;
}

// Only a large board's lengths and moves need more than a byte.
void write_counts(Hdf5Writer& file, const std::string& name, std::span<const std::uint16_t> counts,
                  const Rules& rules) {
  if (rules.is_large()) return file.array(name, counts);
  file.array<std::uint8_t>(name, std::vector<std::uint8_t>(counts.begin(), counts.end()));
}

class GameUnpacker {
 public:
  GameUnpacker(const Game& game, const Columns& columns)
      : game_(game), columns_(columns), width_(game.move_count()) {}

  SelfPlayGame next(std::size_t index) {
    SelfPlayGame played{.first_player_outcome = static_cast<Outcome>(columns_.outcomes[index])};
    History history(game_);
    for (int ply = 0; ply < columns_.lengths[index]; ++ply, ++turn_) {
      const Move move(columns_.moves[turn_]);
      if (history.is_over() || !game_.is_legal(history.position(), move)) {
        throw InputError("damaged: move {} of game {} is illegal", ply + 1, index + 1);
      }
      played.turns.push_back(
          {move, next_target(static_cast<TurnKind>(columns_.searched[turn_]), history.position())});
      history.play(move);
    }
    if (history.outcome_for(Player::kFirst) != played.first_player_outcome) {
      throw InputError("damaged: the moves of game {} do not give its outcome", index + 1);
    }
    return played;
  }

 private:
  std::optional<SearchTarget> next_target(TurnKind kind, const Position& position) {
    if (kind > TurnKind::kProved)
      throw InputError("damaged: 'searched' holds a number other than 0, 1 and 2");
    if (kind == TurnKind::kUnsearched) return std::nullopt;
    const auto policy = std::span(columns_.policies).subspan(row_ * width_, width_);
    const auto value = std::span(columns_.values).subspan(row_ * 3, 3);
    if (!is_distribution(policy) || !is_distribution(value)) {
      throw InputError("damaged: row {} of the targets does not sum to 1", row_);
    }

    PerMove<float> shares;
    std::ranges::copy(policy, shares.values.begin());
    float on_legal_moves = 0;
    for (const Move move : game_.legal_moves(position)) on_legal_moves += shares[move];
    if (on_legal_moves < 1 - 2 * kTolerance)
      throw InputError("damaged: row {} of 'policies' favours an illegal move", row_);
    SearchTarget target{
        Policy(shares), {value[0], value[1]}, kind == TurnKind::kProved, move_results(position)};
    ++row_;
    return target;
  }

  std::vector<MoveResult> move_results(const Position& position) const {
    std::vector<MoveResult> results;
    if (columns_.visits.empty()) return results;
    for (const Move move : game_.legal_moves(position)) {
      const std::int64_t visits = columns_.visits[row_ * width_ + move.index()];
      const float value = columns_.move_values[row_ * width_ + move.index()];
      if (visits < 0 || visits > std::numeric_limits<int>::max() ||
          std::abs(value) > 1 + kTolerance)
        throw InputError("damaged: row {} of 'visits' or 'move_values' is out of range", row_);
      if (!std::isnan(value)) results.push_back({move, static_cast<int>(visits), value});
    }
    return results;
  }

  const Game& game_;
  const Columns& columns_;
  std::size_t width_;
  std::size_t turn_ = 0;
  std::size_t row_ = 0;
};

}  // namespace

std::int64_t Shard::positions() const {
  std::int64_t count = 0;
  for (const SelfPlayGame& game : games) {
    count +=
        std::ranges::count_if(game.turns, [](const auto& turn) { return turn.target.has_value(); });
  }
  return count;
}

bool Shard::has_move_values() const {
  return std::ranges::any_of(games, [](const SelfPlayGame& game) {
    return std::ranges::any_of(
        game.turns, [](const auto& turn) { return turn.target && !turn.target->moves.empty(); });
  });
}

std::string encode_shard(const Shard& shard) {
  const bool has_move_values = shard.has_move_values();
  const std::size_t width = Game(shard.rules).move_count();
  Columns columns;
  for (const SelfPlayGame& game : shard.games) {
    columns.lengths.push_back(static_cast<std::uint16_t>(game.turns.size()));
    columns.outcomes.push_back(static_cast<std::int8_t>(game.first_player_outcome));
    for (const auto& [move, target] : game.turns) {
      columns.moves.push_back(move.index());
      const TurnKind kind = !target          ? TurnKind::kUnsearched
                            : target->proved ? TurnKind::kProved
                                             : TurnKind::kSearched;
      columns.searched.push_back(static_cast<std::uint8_t>(kind));
      if (!target) continue;
      const PerMove<float> shares = target->policy.by_move();
      const auto policy = std::span(shares.values).first(width);
      columns.policies.insert(columns.policies.end(), policy.begin(), policy.end());
      const Chances& chances = target->chances;
      columns.values.insert(columns.values.end(), {chances.win, chances.draw, chances.loss()});
      if (has_move_values) columns.add_move_values(target->moves, width);
    }
  }
  Hdf5Writer file(kShardFormat);
  file.attribute("game", shard.rules.name());
  file.attribute("iteration", shard.iteration);
  file.attribute("model_iteration", shard.model_iteration);
  file.attribute("model_hash", static_cast<std::int64_t>(shard.model_hash));
  file.attribute("simulations", shard.simulations);
  file.attribute("evaluations", shard.evaluations);
  write_counts(file, "lengths", columns.lengths, shard.rules);
  file.array<std::int8_t>("outcomes", columns.outcomes);
  write_counts(file, "moves", columns.moves, shard.rules);
  file.array<std::uint8_t>("searched", columns.searched);
  file.array<float>("policies", columns.policies, width);
  file.array<float>("values", columns.values, 3);
  if (has_move_values) {
    file.array<std::int64_t>("visits", columns.visits, width);
    file.array<float>("move_values", columns.move_values, width);
  }
  return file.finish();
}

Shard decode_shard(std::string_view bytes) {
  const Hdf5Reader file(bytes);
  file.expect(kShardFormat);
  constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
  constexpr int kLargestInt = std::numeric_limits<int>::max();
  Shard shard{.rules = Rules::parse(file.text("game")),
              .iteration = static_cast<int>(file.number("iteration", 0, kLargestInt)),
              .model_iteration = static_cast<int>(file.number("model_iteration", 0, kLargestInt)),
              .model_hash = static_cast<std::uint64_t>(file.number("model_hash", 0, kLargest)),
              .simulations = file.number("simulations", 0, kLargest),
              .evaluations = file.number("evaluations", 0, kLargest)};

  Columns columns{.lengths = file.array<std::uint16_t>("lengths", file.rows("lengths"))};
  columns.outcomes = file.array<std::int8_t>("outcomes", columns.lengths.size());
  const std::size_t turns =
      std::accumulate(columns.lengths.begin(), columns.lengths.end(), std::size_t{0});
  file.check_affordable("moves", static_cast<double>(turns * sizeof(SelfPlayGame::Turn)));
  columns.moves = file.array<std::uint16_t>("moves", turns);
  columns.searched = file.array<std::uint8_t>("searched", turns);
  const std::size_t rows = turns - std::ranges::count(columns.searched, 0);
  const Game game(shard.rules);
  columns.policies = file.array<float>("policies", rows, game.move_count());
  columns.values = file.array<float>("values", rows, 3);
  if (file.has("visits")) {
    columns.visits = file.array<std::int64_t>("visits", rows, game.move_count());
    columns.move_values = file.array<float>("move_values", rows, game.move_count());
  }

  GameUnpacker unpacker(game, columns);
  for (std::size_t index = 0; index < columns.lengths.size(); ++index) {
    shard.games.push_back(unpacker.next(index));
  }
  return shard;
}

Shard load_shard(const Path& path) {
  const std::string bytes = read_file(path, Hdf5Reader::kLargestFile);
  return with_origin(path.string(), [&] { return decode_shard(bytes); });
}

}  // namespace qubic
