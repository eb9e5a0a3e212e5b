#include "mcts/inference/line_network.h"

#include <algorithm>

#include "mcts/inference/integer_network.h"
#include "mcts/inference/plain_lanes.h"
#include "mcts/inference/wasm_lanes.h"
#include "mcts/inference/x86_lanes.h"
#include "mcts/network/wide_network.h"

namespace qubic {

std::string_view name_of(Instructions instructions) {
  constexpr std::array kNames{"portable", "AVX2", "AVX-VNNI", "AVX-512 VNNI"};
  return kNames[static_cast<std::size_t>(instructions)];
}

std::vector<Instructions> available_instructions() {
#ifdef __AVX2__
  std::vector available{Instructions::kAvx2};
#else
  std::vector available{Instructions::kPortable};
#endif
#ifdef QUBIC_ALSO_AVX512
  if (__builtin_cpu_supports("avxvnni")) available.push_back(Instructions::kAvxVnni);
  if (__builtin_cpu_supports("x86-64-v4") && __builtin_cpu_supports("avx512vnni"))
    available.push_back(Instructions::kAvx512Vnni);
#endif
  return available;
}

std::unique_ptr<Evaluator> make_line_network(const Game& game, const Model& model,
                                             [[maybe_unused]] Instructions instructions) {
  assert(std::ranges::count(available_instructions(), instructions) == 1);
  if (model.shape.is_wide()) return make_wide_network(game, model);
#ifdef QUBIC_ALSO_AVX512
  if (instructions == Instructions::kAvxVnni)
    return make_integer_network<Avx2Lanes<AvxVnniProduct>>(game, model);
  if (instructions == Instructions::kAvx512Vnni)
    return make_integer_network<Avx512Lanes<16>, Avx512Lanes<32>>(game, model);
#endif
#if defined(__AVX2__)
  return make_integer_network<Avx2Lanes<Avx2Product>>(game, model);
#elif defined(__wasm_simd128__)
  return make_integer_network<WasmLanes>(game, model);
#else
  return make_integer_network<PlainLanes>(game, model);
#endif
}

}  // namespace qubic
