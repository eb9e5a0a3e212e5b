#include "train/stored_run/strength_record.h"

#include <algorithm>
#include <numeric>

#include "engine/notation/notation.h"
#include "support/core/bytes.h"
#include "support/core/text.h"
#include "support/system/text_file.h"

namespace qubic {
namespace {

template <std::size_t kSize>
std::array<std::int64_t, kSize> stored_counts(const Json& list) {
  const auto is_count = [](const Json& item) {
    return item.is_number_unsigned() && item < 1'000'000'000;
  };
  if (list.size() != kSize || !std::ranges::all_of(list, is_count))
    throw InputError("damaged: expected {} counts, got {}", kSize, shortened(list.dump(), 60));
  return list;
}

OutcomeCounts stored_outcomes(const Json& list) {
  const auto [wins, draws, losses] = stored_counts<3>(list);
  return {wins, draws, losses};
}

Json outcomes_list(const OutcomeCounts& counts) {
  return {counts.wins, counts.draws, counts.losses};
}

Conclusion stored_conclusion(const Json& stored) {
  Conclusion conclusion{stored.at("iteration"), stored.at("agent")};
  for (const Json& match : stored.at("matches")) {
    const Json& bounds = match.at("score_interval");
    conclusion.matches.push_back({match.at("opponent"),
                                  stored_outcomes(match.at("as_first")),
                                  stored_outcomes(match.at("as_second")),
                                  stored_counts<5>(match.at("pairs")),
                                  {bounds.at(0), bounds.at(1)},
                                  match.at("forfeits")});
  }
  for (const Outcome value : {Outcome::kWin, Outcome::kDraw, Outcome::kLoss}) {
    if (stored.at("perfect_play") == format_value(value)) conclusion.perfect_play = value;
  }
  return conclusion;
}

Json conclusion_json(const Conclusion& conclusion) {
  Json matches = Json::array();
  for (const ClosingMatch& match : conclusion.matches) {
    matches.push_back({{"opponent", match.opponent},
                       {"as_first", outcomes_list(match.as_first)},
                       {"as_second", outcomes_list(match.as_second)},
                       {"pairs", match.pairs},
                       {"score_interval", match.interval.bounds()},
                       {"forfeits", match.forfeits}});
  }
  return {{"iteration", conclusion.iteration},
          {"agent", conclusion.agent},
          {"matches", matches},
          {"perfect_play",
           conclusion.perfect_play ? Json(format_value(conclusion.perfect_play)) : Json()}};
}

}  // namespace

StrengthRecord StrengthRecord::read(const Path& file, int last_iteration) {
  constexpr std::size_t kMostMatches = 2000;
  const std::string text = read_text_file(file, 4 * kMegabyte);
  return reading_json(file.string(), [&] {
    const Json stored = parse_json_object(text);
    expect_format(stored, kFormat);
    if (stored.at("matches").size() > kMostMatches)
      throw InputError("it has over {} matches", kMostMatches);
    StrengthRecord record{stored.at("rated_agent"), stored.at("openings")};
    for (const Json& entry : stored.at("matches")) {
      const RatingMatch match{entry.at("iteration"), entry.at("opponent"),
                              stored_outcomes(entry.at("games")),
                              stored_counts<5>(entry.at("pairs")), entry.at("seconds")};
      if (match.iteration > last_iteration) break;
      const std::vector<int> rated = record.rated_iterations();
      if (match.iteration < rated.back() || match.opponent >= match.iteration ||
          !std::ranges::binary_search(rated, match.opponent)) {
        throw InputError("damaged: the match of iteration {} against {} is out of order",
                         match.iteration, match.opponent);
      }
      record.matches.push_back(match);
    }
    if (stored.contains("conclusion") && stored["conclusion"].at("iteration") <= last_iteration)
      record.conclusion = stored_conclusion(stored["conclusion"]);
    return record;
  });
}

Json StrengthRecord::to_json() const {
  Json stored{{"format", kFormat.name},
              {"version", kFormat.version},
              {"rated_agent", rated_agent},
              {"openings", openings},
              {"matches", Json::array()}};
  for (const RatingMatch& match : matches) {
    stored["matches"].push_back({{"iteration", match.iteration},
                                 {"opponent", match.opponent},
                                 {"games", outcomes_list(match.games)},
                                 {"pairs", match.pairs},
                                 {"seconds", match.seconds}});
  }
  if (conclusion) stored["conclusion"] = conclusion_json(*conclusion);
  return stored;
}

std::vector<int> StrengthRecord::rated_iterations() const {
  std::vector<int> rated{0};
  for (const RatingMatch& match : matches) {
    if (match.iteration != rated.back()) rated.push_back(match.iteration);
  }
  return rated;
}

double StrengthRecord::rating_seconds() const {
  return std::transform_reduce(matches.begin(), matches.end(), 0.0, std::plus(),
                               std::mem_fn(&RatingMatch::seconds));
}

}  // namespace qubic
