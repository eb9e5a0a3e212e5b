// Speed and memory, on Qubic unless a name says otherwise. Rates are per second of wall-clock time.

#include <benchmark/benchmark.h>

#include "engine/rules/perft.h"
#include "mcts/inference/line_network.h"
#include "mcts/model_files/model_file.h"
#include "support/formats/settings_file.h"
#include "tests/bench/rates.h"
#include "tests/helpers/games.h"
#include "tests/helpers/process.h"
#include "train/data/replay_window.h"
#include "train/self_play/self_play.h"
#include "train/self_play/shard_player.h"
#include "train/torch/torch_reference.h"

namespace qubic::test {
namespace {

// The shipped network under the default config.
struct Workload {
  Workload() {
    Settings settings = load_settings(source_file("configs/qubic.toml"));
    config = TrainingConfig::read(settings, standard_agents());
    config.self_play.games = 100;
  }

  std::vector<Sample> samples() const {
    std::vector<Sample> all;
    for (const SelfPlayGame& played : play_shard({game, config, model, 1}, {}).shard.games) {
      std::ranges::copy(samples_of(game, played, 0), std::back_inserter(all));
    }
    return all;
  }

  std::vector<Position> positions() const {
    std::vector<Position> all;
    std::ranges::transform(samples(), std::back_inserter(all), &Sample::position);
    return all;
  }

  Game game{"qubic"};
  Model model = load_model(source_file("tests/data/small-qubic.h5"));
  TrainingConfig config;
};

class TorchEvaluator final : public Evaluator {
 public:
  explicit TorchEvaluator(const Workload& workload)
      : weights_(workload.model.weights),
        network_(make_torch_reference(workload.game, workload.model, "cpu")) {}
  Evaluation evaluate(const Position& position) override {
    return evaluate(std::span(&position, 1))[0];
  }
  std::vector<Evaluation> evaluate(std::span<const Position> positions) const {
    return network_->evaluate(weights_, positions);
  }

 private:
  std::vector<float> weights_;
  std::unique_ptr<ReferenceNetwork> network_;
};

void perft_nodes(benchmark::State& state) {
  const Game game("qubic");
  std::uint64_t nodes = 0;
  while (state.KeepRunning()) nodes += perft(game, {}, 5);
  report_rate(state, "nodes", static_cast<std::int64_t>(nodes));
}

void threat_nodes(benchmark::State& state) {
  const Workload workload;
  const std::vector<Position> positions = workload.positions();
  ThreatSearch search(workload.game);
  while (state.KeepRunning()) {
    for (const Position& position : positions) benchmark::DoNotOptimize(search.find_win(position));
  }
  report_rate(state, "nodes", search.nodes_searched());
}

void network_libtorch(benchmark::State& state) {
  const Workload workload;
  const std::vector<Position> positions = workload.positions();
  const TorchEvaluator network(workload);
  const std::size_t batch = state.range(0);
  for (std::size_t i = 0; state.KeepRunning(); i += batch) {
    benchmark::DoNotOptimize(
        network.evaluate(std::span(positions).subspan(i % (positions.size() - batch), batch)));
  }
  report_rate(state, "evaluations", state.iterations() * state.range(0));
}

void self_play(benchmark::State& state) {
  const Workload workload;
  std::int64_t simulations = 0;
  std::int64_t evaluations = 0;
  while (state.KeepRunning()) {
    const Shard shard = play_shard({workload.game, workload.config, workload.model, 1},
                                   {static_cast<int>(state.range(0))})
                            .shard;
    simulations += shard.simulations;
    evaluations += shard.evaluations;
  }
  report_rate(state, "simulations", simulations);
  report_rate(state, "evaluations", evaluations);
}

void self_play_gomoku(benchmark::State& state) {
  const Game game("gomoku");
  Settings settings = load_settings(source_file("configs/gomoku.toml"));
  const auto network = make_line_network(game, load_model(source_file("models/gomoku.h5")));
  SelfPlayer player(game, *network, TrainingConfig::read(settings, standard_agents()).self_play);
  for (std::uint64_t seed = 0; state.KeepRunningBatch(50);) {
    for (int played = 0; played < 50; ++played) player.play(seed++);
  }
  report_rate(state, "simulations", player.simulations());
}

void self_play_libtorch(benchmark::State& state) {
  const Workload workload;
  TorchEvaluator network(workload);
  SelfPlayer player(workload.game, network, workload.config.self_play);
  for (std::uint64_t seed = 0; state.KeepRunning(); ++seed) player.play(seed);
  report_rate(state, "simulations", player.simulations());
  report_rate(state, "evaluations", player.evaluations());
}

void learner_samples(benchmark::State& state) {
  const Workload workload;
  const std::vector<Sample> samples = workload.samples();
  const int threads = static_cast<int>(state.range(0));
  Learner learner({{workload.game}}, Checkpoint::starting_from(workload.model), {}, threads);
  const std::size_t batch = workload.config.training.batch_size;
  run_with_helpers(threads, [&](Helpers& helpers) {
    for (std::size_t i = 0; state.KeepRunning(); i += batch)
      learner.step({&samples[i % (samples.size() - batch)], batch}, 1e-4, helpers);
  });
  report_rate(state, "samples", state.iterations() * static_cast<std::int64_t>(batch));
}

// The real program, for long enough to fill its replay window.
void training_memory(benchmark::State& state) {
  const Workload workload;
  while (state.KeepRunning()) {
    const Scratch scratch;
    const Finished finished =
        run_qubic({"train", "qubic", "--out", scratch / "run", "--set",
                   "iterations=" + std::to_string(workload.config.training.window + 2), "--set",
                   "drill.rounds=0"});
    if (finished.status != 0) state.SkipWithError(finished.err.c_str());
    state.counters["peak_MB"] = finished.peak_megabytes;
  }
}

BENCHMARK(perft_nodes)->UseRealTime();
BENCHMARK(threat_nodes)->UseRealTime();
BENCHMARK(network_libtorch)->ArgName("batch")->Arg(1)->Arg(64)->UseRealTime();
BENCHMARK(self_play)->ArgName("threads")->Arg(1)->Arg(2)->MinTime(3)->UseRealTime();
BENCHMARK(self_play_gomoku)->MinTime(2)->UseRealTime();
BENCHMARK(self_play_libtorch)->MinTime(2)->UseRealTime();
BENCHMARK(learner_samples)->ArgName("threads")->Arg(1)->Arg(2)->MinTime(2)->UseRealTime();
BENCHMARK(training_memory)->Iterations(1)->UseRealTime();

}  // namespace
}  // namespace qubic::test
