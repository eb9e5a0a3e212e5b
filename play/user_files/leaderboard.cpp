#include "play/user_files/leaderboard.h"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <tuple>

#include <fmt/chrono.h>

#include "support/core/error.h"
#include "support/system/locks.h"
#include "support/system/output.h"
#include "support/system/text_file.h"

namespace qubic {
namespace {

constexpr FileFormat kLeaderboardFormat{"qubic-leaderboard", 1};

std::string today() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return fmt::format("{:%Y-%m-%d}", local);
}

}  // namespace

LeaderboardEntry LeaderboardEntry::for_win(const GameRecord& record, const RankedWin& win) {
  return {.player = record.name(win.winner),
          .game = record.game().name(),
          .opponent = record.players[index_of(other(win.winner))].spec,
          .score = win.score,
          .turns = win.turns,
          .seconds = win.seconds,
          .date = today()};
}

Json LeaderboardEntry::to_json() const {
  return {{"player", player}, {"game", game},       {"opponent", opponent}, {"score", score},
          {"turns", turns},   {"seconds", seconds}, {"date", date}};
}

Path user_data_directory() {
  const char* const data = std::getenv("XDG_DATA_HOME");
  if (data != nullptr && Path(data).is_absolute()) return Path(data) / "qubic";
  const char* const home = std::getenv("HOME");
  if (home == nullptr) throw InputError("neither XDG_DATA_HOME nor HOME is set");
  return Path(home) / ".local/share/qubic";
}

std::vector<LeaderboardEntry> Leaderboard::entries() const {
  if (!std::filesystem::exists(file())) return {};
  const std::string text = read_text_file(file(), 64 * kMegabyte);
  std::vector<LeaderboardEntry> entries;
  reading_json(file().string(), [&] {
    const Json stored = parse_json_object(text);
    expect_format(stored, kLeaderboardFormat);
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
  publish_file(file(), kStateOfAJob,
               json_document({{"format", kLeaderboardFormat.name},
                              {"version", kLeaderboardFormat.version},
                              {"scores", scores}}));
  return true;
}

}  // namespace qubic
