#include "engine/certificate/verify.h"

#include "cli/commands/commands.h"
#include "cli/console/style.h"
#include "engine/rules/notation.h"
#include "eval/report/strength_json.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "support/system/text_file.h"

namespace qubic {
namespace {

ExitStatus run_verify(const Arguments& arguments, const Context& context) {
  constexpr std::size_t kLargestCertificate = 512 * kMegabyte;
  const std::string& file = arguments.operands()[0];
  const std::string content = read_text_file(file, kLargestCertificate);
  const CertificateReader reader(content, file);
  const Certificate& certificate = reader.claim();
  // A file that is not whole is bad input, wherever its proof would fail.
  std::int64_t steps = 0;
  for (CertificateReader ahead = reader; ahead.next_step(); ++steps)
    context.monitor.throw_if_stopped();

  const Game game(certificate.rules);

  Verified verified;
  try {
    verified = verify(reader, context.monitor);
  } catch (const Failure& flaw) {
    if (arguments.json()) fmt::print("{}", json_line(flawed_json(certificate, steps, flaw.what())));
    throw Failure("{}: not a proof: {}", file, flaw.what());
  }

  const std::string text =
      fmt::format("Valid: {} wins {} from {}\nChecked {} in {}, with {}.\n",
                  marker(letter_of(game, certificate.winner)), game.name(),
                  certificate.start == Position() ? "the empty board"
                                                  : format_position(game, certificate.start),
                  counted(verified.defences, "defence"), counted(steps, "step"),
                  counted(verified.strategic_moves, "strategic move"));
  fmt::print("{}",
             arguments.json() ? json_line(verified_json(certificate, steps, verified)) : text);
  return ExitStatus::kDone;
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Check a certificate against every defence",
          {"FILE", 1, 1},
          {kJsonFlag},
          run_verify};
}

}  // namespace qubic
