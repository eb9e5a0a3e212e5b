#include "play/leaderboard.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <tuple>

#include "support/core/error.h"
#include "support/system/text_file.h"

namespace qubic {
namespace {

constexpr std::string_view kLeaderboardFormat = "qubic-leaderboard";
constexpr int kLeaderboardVersion = 1;

}  // namespace

Json LeaderboardEntry::to_json() const {
  return {{"player", player}, {"game", game},       {"opponent", opponent}, {"score", score},
          {"turns", turns},   {"seconds", seconds}, {"date", date}};
}

Leaderboard Leaderboard::of_this_user() {
  const char* const data = std::getenv("XDG_DATA_HOME");
  if (data != nullptr && Path(data).is_absolute()) return Leaderboard(Path(data) / "qubic");
  const char* const home = std::getenv("HOME");
  if (home == nullptr) throw InputError("neither XDG_DATA_HOME nor HOME is set");
  return Leaderboard(Path(home) / ".local/share/qubic");
}

std::vector<LeaderboardEntry> Leaderboard::entries() const {
  if (!std::filesystem::exists(file())) return {};
  const std::string text = read_text_file(file(), 64 * kMegabyte);
  std::vector<LeaderboardEntry> entries;
  reading_json(file().string(), [&] {
    const Json stored = parse_json_object(text);
    expect_format(stored, kLeaderboardFormat, kLeaderboardVersion);
    for (const Json& item : stored.at("scores")) {
      entries.push_back({item.at("player"), item.at("game"), item.at("opponent"), item.at("score"),
                         item.at("turns"), item.at("seconds"), item.at("date")});
    }
  });
  std::ranges::stable_sort(entries, {}, [](const LeaderboardEntry& entry) {
    return std::tuple(entry.game, entry.opponent, -entry.score);
  });
  return entries;
}

bool Leaderboard::record(const LeaderboardEntry& entry) const {
  const DirectoryLock lock(directory_, DirectoryLock::WhenHeld::kWait);
  Json scores = Json::array({entry.to_json()});
  for (const LeaderboardEntry& old : entries()) {
    const bool same_contest =
        old.player == entry.player && old.game == entry.game && old.opponent == entry.opponent;
    if (!same_contest) {
      scores.push_back(old.to_json());
    } else if (std::round(100 * old.score) >= std::round(100 * entry.score)) {
      return false;
    }
  }
  publish_file(file(), json_document({{"format", kLeaderboardFormat},
                                      {"version", kLeaderboardVersion},
                                      {"scores", scores}}));
  return true;
}

}  // namespace qubic
