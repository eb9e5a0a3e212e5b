#include "api/proofs/proofs.h"
#include "engine/certificate/verify.h"
#include "engine/notation/notation.h"
#include "support/core/text.h"
#include "support/system/text_file.h"

namespace qubic {
namespace {

Result run_verify(const Request& request) {
  constexpr std::size_t kLargestCertificate = 512 * kMegabyte;
  const std::string& file = request.operands[0];
  const std::string content = read_text_file(file, kLargestCertificate);
  const CertificateReader reader(content, file);
  const Certificate& claim = reader.claim();

  // A file that is not whole is bad input, wherever its proof would fail.
  std::int64_t steps = 0;
  for (CertificateReader ahead = reader; ahead.next_step(); ++steps)
    request.context.monitor.throw_if_stopped();

  const Game game(claim.rules);
  const char winner = letter_of(game, claim.winner);
  const std::string start = format_position(game, claim.start);
  Result result{{{"valid", true},
                 {"game", game.name()},
                 {"position", start},
                 {"winner", std::string{winner}},
                 {"steps", steps}}};
  try {
    const Verified verified = verify(reader, request.context.monitor);
    result.json.update(
        {{"strategic_moves", verified.strategic_moves}, {"defences", verified.defences}});
    result.text =
        fmt::format("Valid: {} wins {} from {}\nChecked {} in {}, with {}.\n", marker(winner),
                    game.name(), claim.start == Position() ? "the empty board" : start,
                    counted(verified.defences, "defence"), counted(steps, "step"),
                    counted(verified.strategic_moves, "strategic move"));
  } catch (const Failure& flaw) {
    result.json.update({{"valid", false}, {"reason", flaw.what()}});
    result.fail(fmt::format("{}: not a proof: {}", file, flaw.what()));
  }
  return result;
}

}  // namespace

Operation verify_operation() {
  return {"verify", "Check a certificate against every defence", {"FILE", 1, 1}, {}, run_verify};
}

Option certificate_option() {
  return Option::text("certificate", "FILE", "write the winning strategy, for 'verify' to check");
}

std::optional<Path> certificate_path(const Request& request) {
  return request.parsed("certificate", [](const std::string& name) {
    require_replaceable(name, kCertificateFile);
    return Path(name);
  });
}

void add_certificate(Result& result, const Path& file, const CertificateOutcome& outcome) {
  if (!outcome.steps) return result.fail(outcome.failure);
  result.json["certificate"] = file.string();
  result.text +=
      fmt::format("Wrote {} to {}\n", counted(*outcome.steps, "step"), printable(file.string()));
}

}  // namespace qubic
