#include "api/coaching/coaching.h"
#include "cli/commands/commands.h"
#include "cli/console/analysis_view.h"
#include "cli/console/style_options.h"

namespace qubic {
namespace {

void show_analysis(const Request& request) {
  const Game game(request.rules());
  const Position position = request.unfinished_position(game);
  const AnalysisJob job(request, game);
  const auto most_moves = request.has("top") ? std::optional(job.options.best_moves) : std::nullopt;
  fmt::print("{}", findings_text(analyze(game, job.analyst, position, job.options),
                                 job.analyst.spec, style_from(request), most_moves));
}

}  // namespace

Command analyze_command() {
  return {with_options(analyze_operation(), {colour_option()}), show_analysis};
}

}  // namespace qubic
