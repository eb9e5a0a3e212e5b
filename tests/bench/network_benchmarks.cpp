// The shipped networks: their speed on each kernel that this processor can run, and what rounding
// costs them.

#include "eval/agents/search_agent.h"
#include "eval/tournament/tournament.h"
#include "mcts/inference/line_network.h"
#include "mcts/inference/x86_lanes.h"
#include "mcts/model_files/model_file.h"
#include "mcts/network/features.h"
#include "mcts/network/float_network.h"
#include "tests/bench/rates.h"
#include "tests/helpers/games.h"
#include "tests/helpers/process.h"
#include "train/self_play/self_play.h"

namespace qubic::test {
namespace {

Model shipped_model(const std::string& name) {
  return load_model(source_file("models/" + name + ".h5"));
}

std::vector<Position> searched_positions(const Game& game, const Model& model) {
  constexpr std::size_t kPositions = 2000;
  const auto network = make_line_network(game, model);
  SelfPlayer player(game, *network, {.simulations = 16});
  std::vector<Position> positions;
  for (std::uint64_t seed = 0; positions.size() < kPositions; ++seed) {
    Position position;
    for (const auto& [move, target] : player.play(seed).turns) {
      if (target) positions.push_back(position);
      position = game.play(position, move);
    }
  }
  return positions;
}

// In the products over cells, for the mean position.
double multiply_adds(const Game& game, const Model& model, std::span<const Position> positions) {
  Features features(game, model.shape);
  std::size_t products = 0;
  for (const Position& position : positions)
    products += 2 * (features.describe(position).cells().size() + features.supports().size());
  return static_cast<double>(products) * model.shape.blocks * model.shape.width *
         model.shape.width / static_cast<double>(positions.size());
}

// Floats, if there are no instructions.
void evaluations(benchmark::State& state, const std::string& name,
                 std::optional<Instructions> instructions) {
  const Game game(name);
  const Model model = shipped_model(name);
  const std::vector<Position> positions = searched_positions(game, model);
  const auto network = instructions ? make_line_network(game, model, *instructions)
                                    : make_float_network(game, model);
  for (std::size_t i = 0; state.KeepRunning(); ++i)
    benchmark::DoNotOptimize(network->evaluate(positions[i % positions.size()]));
  report_rate(state, "evaluations", state.iterations());
  report_rate(state, "multiply_adds",
              std::llround(multiply_adds(game, model, positions)) * state.iterations());
}

// A kernel's product on its own, on data in the nearest cache: the most that this core can do so.
template <typename Lanes>
void peak_products(benchmark::State& state) {
  constexpr int kWidth = 32;
  constexpr int kRows = 256;
  const ByteMatrix matrix(std::vector<float>(std::size_t{kWidth} * kWidth, 1), kWidth);
  alignas(64) std::array<std::array<std::uint8_t, kWidth>, kRows> inputs{};
  alignas(64) std::array<std::array<std::int16_t, Lanes::kLanes>, kRows> outputs{};
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(inputs.data());
    Lanes::run([&] {
      const typename Lanes::template Product<kWidth> product(matrix, 0, {});
      for (int row = 0; row < kRows; ++row)
        product.multiply(inputs[row].data(),
                         reinterpret_cast<typename Lanes::Words&>(outputs[row]));
    });
    benchmark::DoNotOptimize(outputs.data());
  }
  report_rate(state, "multiply_adds", state.iterations() * kRows * kWidth * Lanes::kLanes);
}

// A match between a model in integers and the same in floats, at 100 simulations each.
void rounding_elo(benchmark::State& state, const std::string& name, int games) {
  const Game game(name);
  const Model model = shipped_model(name);
  const auto agent = [&](const char* label, const EvaluatorFactory& network) -> AgentFactory {
    return {.name = label, .create = [&game, network] {
              return std::make_unique<SearchAgent>(
                  game, network,
                  SearchOptions{.untried_penalty = untried_penalty_for(game.rules())}, Budget{100});
            }};
  };
  const Tournament tournament{
      .agents = {agent("integers", [&] { return make_line_network(game, model); }),
                 agent("floats", [&] { return make_float_network(game, model); })},
      .openings = Openings(game, "random:6", 1),
      .games_per_pairing = games,
      .seed = 1};
  while (state.KeepRunning()) {
    Standings standings = tournament.empty_standings();
    continue_tournament(tournament, standings, 2, [](std::int64_t, const GameRecord&) {});
    const EloEstimate elo = standings.matches()[0].elo();
    state.counters["elo"] = elo.elo;
    state.counters["low"] = elo.interval.low;
    state.counters["high"] = elo.interval.high;
  }
}

// NOLINTBEGIN(*-NewDeleteLeaks): the library owns what is registered.
void register_peak([[maybe_unused]] Instructions instructions) {
  [[maybe_unused]] const std::string name = fmt::format("peak_products/{}", name_of(instructions));
#ifdef QUBIC_ALSO_AVX512
  benchmark::RegisterBenchmark(name.c_str(), instructions == Instructions::kAvx2
                                                 ? peak_products<Avx2Lanes<Avx2Product>>
                                             : instructions == Instructions::kAvxVnni
                                                 ? peak_products<Avx2Lanes<AvxVnniProduct>>
                                                 : peak_products<Avx512Lanes<32>>);
#endif
}

[[maybe_unused]] const bool kAreRegistered = [] {
  for (const std::string name : {"qubic", "connect-four", "score-four", "gomoku"}) {
    const std::string label = "evaluations/" + name;
    benchmark::RegisterBenchmark((label + "/floats").c_str(), evaluations, name, std::nullopt);
    for (const Instructions instructions : available_instructions()) {
      benchmark::RegisterBenchmark(fmt::format("{}/{}", label, name_of(instructions)).c_str(),
                                   evaluations, name, instructions);
    }
  }
  std::ranges::for_each(available_instructions(), register_peak);
  return true;
}();
// NOLINTEND(*-NewDeleteLeaks)

BENCHMARK_CAPTURE(rounding_elo, qubic, "qubic", 4000)->Iterations(1);
BENCHMARK_CAPTURE(rounding_elo, connect_four, "connect-four", 6000)->Iterations(1);

}  // namespace
}  // namespace qubic::test
