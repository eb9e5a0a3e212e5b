#include "train/sweep/sweep.h"

#include "cli/commands/commands.h"
#include "cli/commands/train.h"
#include "support/core/text.h"
#include "train/report/comparison_tables.h"

namespace qubic {
namespace {

SweepPlan plan_from(const Arguments& arguments, const AgentRegistry& agents) {
  std::vector<Variation> variations;
  for (const std::string& text : arguments.all("vary"))
    variations.push_back(with_origin("--vary", [&] { return Variation::parse(text); }));
  std::vector<std::string> pinned;
  for (const std::string& text : arguments.all("set"))
    pinned.push_back(keyword(split(text, '=')[0]));
  const auto seeds =
      static_cast<int>(arguments.integer("seeds", 1, SweepPlan::kMostSeeds).value_or(3));
  return SweepPlan::of(training_settings(arguments, find_run(arguments)), pinned, variations,
                       "--vary", seeds, agents);
}

std::string sweep_text(const SweepResult& result) {
  const Comparison& comparison = result.comparison;
  return fmt::format(
      "Means over the seeds, with 95% intervals:\n\n{}\n{}Wrote {}, beside its data and charts.\n",
      final_figures_table(comparison).text(),
      comparison.matches.empty() ? "" : group_matches_table(comparison).text() + "\n",
      printable(result.report.string()));
}

}  // namespace

ExitStatus lead_sweep(const Arguments& arguments, const Context& context,
                      const TrainingHost& host) {
  SweepOrder order{.plan = plan_from(arguments, context.agents),
                   .directory = arguments.required_text("out"),
                   .agents = context.agents,
                   .threads = arguments.threads()};
  for (const SweepPlan::Group& group : order.plan.groups) {
    if (group.config.needs_libtorch())
      order.make_reference = host.open_device(group.config.training.device);
  }
  const SweepResult result = sweep(order, context.monitor);
  for (const std::string& failure : result.failures) context.monitor.note(failure);
  fmt::print("{}", arguments.json() ? json_line(result.to_json()) : sweep_text(result));
  return result.failures.empty() ? ExitStatus::kDone : ExitStatus::kFailed;
}

Command sweep_command() {
  return {
      "sweep",
      "Train settings side by side over several seeds, and compare them",
      {"[CONFIG]", 0, 1},
      {{"vary", "KEY=A,B,...", "a config key and its values; repeat for every combination", true},
       {"set", "KEY=VALUE", "override one config key in all runs; may be repeated", true},
       {"seeds", "N", "runs of each combination (default 3)"},
       {"out", "DIR", "keep the runs and their report there; resume if it has some"},
       {"seed", "N", "the first seed (default: the config's)"},
       kGameFlag,
       kThreadsFlag,
       kJsonFlag}};
}

}  // namespace qubic
