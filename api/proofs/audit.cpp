#include "eval/strength/audit.h"
#include "api/proofs/proofs.h"
#include "engine/notation/notation.h"
#include "support/core/text.h"

namespace qubic {
namespace {

Json audit_json(const Game& game, const AgentFactory& agent, const AuditClaim& claim,
                const AuditResult& result) {
  Json escapes = Json::array();
  for (const History& escape : result.escapes) escapes.push_back(move_names(game, escape.moves()));
  return {{"proved", result.proved},
          {"positions", result.positions},
          {"escapes", escapes},
          {"seconds", result.seconds},
          {"result", result.proved     ? "proved"
                     : escapes.empty() ? "undecided"
                                       : "refuted"},
          {"game", game.name()},
          {"agent", agent.spec},
          {"seed", claim.seed}};
}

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

Result run_audit(const Request& request) {
  const Game game(request.rules());
  const Position start = request.unfinished_position(game);
  const AuditClaim claim{
      .start = start,
      .seat = static_cast<Player>(request.choice("as").value_or(index_of(start.mover()))),
      .goal = request.choice("goal") == 0 ? Outcome::kWin : Outcome::kDraw,
      .seed = request.seed()};
  const Budget budget{*request.whole("positions"), request.real("seconds"),
                      request.context.monitor};
  const std::optional<Path> file = certificate_path(request);
  if (file && claim.goal != Outcome::kWin)
    throw InputError("{}: only a win has one", request.spelt("certificate"));
  const AgentFactory agent = request.agent(game);
  const Monitor in_time = budget.monitor.also_stopping_after(budget.seconds);
  const AuditResult found = with_origin(
      request.spelt("agent"), [&] { return audit(game, agent, claim, budget, request.threads()); });

  Result result{
      audit_json(game, agent, claim, found),
      audit_text(game, agent.name, claim, found) +
          fmt::format("{} in {:.1f} s\n", counted(found.positions, "position"), found.seconds)};
  if (!file) return result;
  const auto certify = [&] { return certify_agent(game, agent, claim, in_time); };
  add_certificate(result, *file,
                  found.proved ? write_certificate(*file, certify)
                               : CertificateOutcome::none(*file, "no win was proved"));
  return result;
}

}  // namespace

Operation audit_operation() {
  return {"audit",
          "Play an agent against every reply",
          {},
          {Option::text("agent", "SPEC", "who is audited").required(),
           Option::choice("as", "the seat that it takes (default: that of the side to move)",
                          {"first", "second"})
               .with_keyword("seat"),
           Option::choice("goal", "the least that it must get", {"win", "draw"}).by_default("win"),
           Option::whole("positions", "give up after this many", 1, 1'000'000'000)
               .by_default(1'000'000),
           seconds_option("give up after this long"), certificate_option(), game_option(),
           position_option(), seed_option().by_default(1), threads_option()},
          run_audit};
}

}  // namespace qubic
