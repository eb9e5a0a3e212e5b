#include "eval/strength/audit.h"

#include "cli/commands/commands.h"
#include "cli/console/style.h"
#include "engine/rules/notation.h"
#include "eval/report/strength_json.h"

#include "eval/strength/certificate_file.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

std::string audit_text(const Game& game, const std::string& name, const AuditClaim& claim,
                       const AuditResult& result) {
  const std::string seat =
      claim.start != Position()
          ? fmt::format("as {} from this position", marker(letter_of(game, claim.seat)))
      : claim.seat == Player::kFirst ? "moving first"
                                     : "moving second";
  const std::string statement =
      fmt::format("{} {} {}", printable(name),
                  claim.goal == Outcome::kWin ? "always wins" : "never loses", seat);
  if (result.proved) return fmt::format("Proved: {}.\n", statement);
  if (result.escapes.empty())
    return fmt::format("Not decided whether {}: the budget ran out.\n", statement);
  std::string text = fmt::format("False that {}. These games escape, also in 'play --seed {}':\n",
                                 statement, claim.seed);
  for (const History& escape : result.escapes) {
    text += fmt::format("  {}: {}\n", format_value(escape.outcome_for(claim.seat)),
                        format_moves(game, escape.moves()));
  }
  return text;
}

ExitStatus run_audit(const Arguments& arguments, const Context& context) {
  constexpr std::int64_t kDefaultPositions = 1'000'000;
  const Game game(arguments.rules());
  const Position start = arguments.unfinished_position(game);
  const AuditClaim claim{
      .start = start,
      .seat = static_cast<Player>(
          arguments.choice("as", {"first", "second"}).value_or(index_of(start.mover()))),
      .goal = arguments.choice("goal", {"win", "draw"}).value_or(0) == 0 ? Outcome::kWin
                                                                         : Outcome::kDraw,
      .seed = static_cast<std::uint64_t>(arguments.seed().value_or(1))};
  const Budget budget{
      .nodes = arguments.integer("positions", 1, 1'000'000'000).value_or(kDefaultPositions),
      .seconds = arguments.real("seconds", 0.001, 1e7),
      .monitor = context.monitor};
  const std::optional<Path> file = arguments.certificate_path();
  if (file && claim.goal != Outcome::kWin) throw InputError("--certificate: only a win has one");
  const AgentFactory agent = context.agents.load(game, arguments.required_text("agent"));

  const Monitor in_time = context.monitor.also_stopping_after(budget.seconds);
  const AuditResult result = with_origin(
      "--agent", [&] { return audit(game, agent, claim, budget, arguments.threads()); });
  Json json = audit_json(game, agent, claim, result);
  std::string text =
      audit_text(game, agent.name, claim, result) +
      fmt::format("{} in {:.1f} s\n", counted(result.positions, "position"), result.seconds);

  CertificateOutcome certificate;
  if (file) {
    certificate =
        result.proved
            ? write_certificate(*file, [&] { return certify_agent(game, agent, claim, in_time); })
            : CertificateOutcome::none(*file, "no win was proved");
  }
  if (certificate.steps) {
    json["certificate"] = file->string();
    text += fmt::format("Wrote {}\n", printable(file->string()));
  }
  fmt::print("{}", arguments.json() ? json_line(json) : text);
  if (certificate.failure.empty()) return ExitStatus::kDone;
  context.monitor.throw_if_stopped();
  throw Failure("{}", certificate.failure);
}

}  // namespace

Command audit_command() {
  return {"audit",
          "Play an agent against every reply",
          {},
          {{"agent", "SPEC", "who is audited"},
           {"as", "SEAT", "first or second, as from the empty board (default: the side to move)"},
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
