#include "eval/audit.h"

#include "cli/commands.h"
#include "engine/certify.h"
#include "engine/notation.h"
#include "eval/agents.h"
#include "support/error.h"
#include "support/json.h"
#include "support/text.h"

namespace qubic {
namespace {

std::string audit_text(const Game& game, const std::string& name, const AuditClaim& claim,
                       const AuditResult& result) {
  const std::string statement =
      fmt::format("{} {} moving {}", printable(name),
                  claim.goal == Outcome::kWin ? "always wins" : "never loses",
                  claim.seat == Player::kFirst ? "first" : "second");
  if (result.proved) return fmt::format("Proved: {}.\n", statement);
  if (result.escapes.empty())
    return fmt::format("Not decided whether {}: the budget ran out.\n", statement);
  std::string text = fmt::format("False that {}. These games escape:\n", statement);
  for (const History& escape : result.escapes) {
    text += fmt::format("  {}: {}\n", format_value(escape.outcome_for(claim.seat)),
                        format_moves(game, escape.moves()));
  }
  return text;
}

ExitStatus run_audit(const Arguments& arguments) {
  constexpr std::int64_t kDefaultPositions = 1'000'000;
  const Game game(arguments.rules());
  const AuditClaim claim{
      .start = arguments.unfinished_position(game),
      .seat = static_cast<Player>(arguments.choice("as", {"first", "second"}).value_or(0)),
      .goal = arguments.choice("goal", {"win", "draw"}).value_or(0) == 0 ? Outcome::kWin
                                                                         : Outcome::kDraw,
      .seed = static_cast<std::uint64_t>(arguments.seed().value_or(1))};
  const Budget budget{
      .nodes = arguments.integer("positions", 1, 1'000'000'000).value_or(kDefaultPositions),
      .seconds = arguments.real("seconds", 0.001, 1e7)};
  const std::optional<Path> file = arguments.certificate_path();
  if (file && claim.goal != Outcome::kWin) throw InputError("--certificate: only a win has one");
  const AgentFactory agent = load_agent(game, arguments.required_text("agent"));

  const Stopwatch watch;
  const AuditResult result = with_origin(
      "--agent", [&] { return audit(game, agent, claim, budget, arguments.threads()); });
  Json json{{"proved", result.proved},
            {"positions", result.positions},
            {"escapes", Json::array()},
            {"seconds", watch.seconds()}};
  for (const History& escape : result.escapes)
    json["escapes"].push_back(move_names(game, escape.moves()));
  std::string text =
      audit_text(game, agent.name, claim, result) +
      fmt::format("{} positions in {:.1f} s\n", with_commas(result.positions), watch.seconds());

  if (file && result.proved) {
    const std::unique_ptr<Agent> player = agent.create();
    player->new_game(claim.seed);
    const Strategy strategy = [&](const Position& position) {
      return player->choose(History(game, position), {}).move;
    };
    publish_file(*file, certify(game, claim.start, claim.seat, strategy).to_text());
    json["certificate"] = file->string();
    text += fmt::format("Wrote {}\n", printable(file->string()));
  }
  fmt::print("{}", arguments.json() ? json_line(json) : text);
  return ExitStatus::kDone;
}

}  // namespace

Command audit_command() {
  return {"audit",
          "Play an agent against every reply",
          {},
          {{"agent", "SPEC", "who is audited"},
           {"as", "SEAT", "first (default) or second"},
           {"goal", "GOAL", "win (default), or draw for \"never loses\""},
           {"positions", "N", "give up after this many (default 1000000)"},
           {"seconds", "S", "give up after this long"},
           kCertificateFlag,
           kGameFlag,
           kPositionFlag,
           kSeedFlag,
           kThreadsFlag,
           kJsonFlag},
          run_audit};
}

}  // namespace qubic
