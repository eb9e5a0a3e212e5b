// The line network: its weights, its file, and its own forward pass.

#include <fmt/ranges.h>

#include "eval/installed/installed_agents.h"
#include "mcts/inference/line_network.h"
#include "mcts/model_files/model_file.h"
#include "mcts/network/features.h"
#include "mcts/network/float_network.h"
#include "python/native/arrays.h"
#include "python/native/networks.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "train/stored_run/stored_run.h"

namespace qubic {
namespace {

using NamedWeights = std::map<std::string, Floats>;

Model untrained_model(const Game& game, int width, int blocks, std::uint64_t seed) {
  check_width(width);
  if (blocks < 1 || blocks > NetworkShape::kMostBlocks)
    throw InputError("expected 1 to {} blocks", NetworkShape::kMostBlocks);
  return Model::untrained(game.rules(), {width, blocks}, seed);
}

NamedWeights weights_of(const Model& model) {
  NamedWeights weights;
  for (const Tensor& tensor : model.layout().all)
    weights.emplace(tensor.name,
                    Floats({tensor.rows, tensor.columns}, &model.weights[tensor.offset]));
  return weights;
}

void save_with_weights(Model model, const NamedWeights& weights, const std::string& path) {
  for (const Tensor& tensor : model.layout().all) {
    const auto given = weights.find(tensor.name);
    if (given == weights.end() || given->second.size() != tensor.size())
      throw InputError("expected weights '{}' of shape ({}, {})", tensor.name, tensor.rows,
                       tensor.columns);
    std::copy_n(given->second.data(), tensor.size(), &model.weights[tensor.offset]);
  }
  const std::string bytes = encode_model(model);
  decode_model(bytes);  // Refuses weights that have diverged.
  refuse_file_of_a_run(path);
  publish_file(path, kModelFile, bytes);
}

Path model_of_run(const Path& path, std::optional<int> iteration) {
  if (!iteration) return path;
  const RunPaths run{path};
  if (!run.holds_run()) throw InputError("{} holds no training run", printable(path.string()));
  const std::vector<int> saved = run.saved_iterations();
  if (std::ranges::count(saved, *iteration) > 0) return run.saved_model(*iteration);
  if (load_any_model(run.model()).iteration == *iteration) return run.model();
  throw InputError("{} has no model of iteration {}. It keeps those that it rated or evaluated: {}",
                   printable(path.string()), *iteration, fmt::join(saved, ", "));
}

// The model's evaluator, which Python's threads may share.
struct LoadedNetwork {
  Model model;
  SharedGame game = std::make_shared<Game>(model.rules);

  py::tuple evaluate(const Floats& planes, bool rounded) const {
    const std::vector<Position> positions = positions_in(*game, planes);
    Floats logits({std::ssize(positions), py::ssize_t{game->move_count()}});
    std::vector<Chances> chances;
    {
      float* row = logits.mutable_data();
      const WithoutGil while_evaluating;
      const std::unique_ptr<Evaluator> network =
          rounded ? make_line_network(*game, model) : make_float_network(*game, model);
      for (const Position& position : positions) {
        const Evaluation evaluation = network->evaluate(position);
        std::fill_n(row, game->move_count(), -std::numeric_limits<float>::infinity());
        for (const Move move : game->legal_moves(position))
          row[move.index()] = evaluation.logits[move];
        row += game->move_count();
        chances.push_back(evaluation.chances);
      }
    }
    return py::make_tuple(logits, chances_array(chances));
  }

  py::array_t<bool> legal_moves(const Floats& planes) const {
    return legal_moves_of(*game, positions_in(*game, planes));
  }

  // For each cell, the one that lies on it, or -1.
  std::vector<int> cells_above() const {
    std::vector<int> above;
    for (const int cell : BitsOf{game->board().all_cells()}) {
      const Bitboard next = game->board().above(bit(cell));
      above.push_back(next == 0 ? -1 : lowest_of(next));
    }
    return above;
  }

  // The model's Vocabulary as tables: the kinds of line, those of cell, and the rules' inputs.
  py::tuple vocabulary() const {
    const Rules& rules = model.rules;
    const Vocabulary kinds(rules, model.shape.fits_any_board);
    std::vector<std::array<int, 2>> lines;  // By marks, and then own or opposing.
    lines.push_back({kinds.line_kind(LineOwner::kNobody, 0), -1});
    for (int marks = 1; marks < rules.line_length; ++marks) {
      lines.push_back(
          {kinds.line_kind(LineOwner::kOwn, marks), kinds.line_kind(LineOwner::kOpposing, marks)});
    }
    std::vector<int> cells;  // By empty lines, or by level, height and parity.
    for (int count = 0; rules.has_open_board() && count <= kinds.most_lines_on_a_cell(); ++count)
      cells.push_back(kinds.open_cell_kind(count));
    for (int place = 0; rules.gravity && place < rules.height() * rules.height(); ++place) {
      for (const int empty_cells : {kMaxCells, kMaxCells + 1}) {
        cells.push_back(
            kinds.stacked_cell_kind(place / rules.height(), place % rules.height(), empty_cells));
      }
    }
    return py::make_tuple(lines, cells, kinds.rule_inputs());
  }

  // For each cell, those that a mark on it brings into the network's view.
  std::vector<std::vector<int>> neighbourhoods() const {
    std::vector<std::vector<int>> all(game->board().cell_count());
    for (const int cell : BitsOf{game->board().all_cells()}) {
      for (const int near : BitsOf{game->board().neighbourhood(cell)}) all[cell].push_back(near);
    }
    return all;
  }
};

void publish_onnx(const std::string& path, const py::bytes& model) {
  // Its first field is the format's version, and its second the name of its maker.
  constexpr Purpose kOnnxFile{"an ONNX model from qubic", [](const Path& file) {
                                const std::string bytes = read_file(file, 2048 * kMegabyte);
                                return bytes.starts_with('\x08') &&
                                       bytes.find("\x12\x05qubic") == 2;
                              }};
  publish_file(path, kOnnxFile, std::string(model));
}

// A custom network's packed tensors, or else a Model.
py::object stored_weights(const std::string& path, std::optional<int> iteration) {
  const Model model = load_any_model(model_of_run(path, iteration));
  return model.custom ? tuple_of(*model.custom) : py::cast(LoadedNetwork{model});
}

}  // namespace

void bind_models(py::module_& module) {
  module.def("stored_weights", stored_weights).def("publish_onnx", publish_onnx);
  py::class_<LoadedNetwork>(module, "Model")
      .def_static("load", [](const std::string& path) { return LoadedNetwork{load_model(path)}; })
      .def_static("shipped",
                  [](const Game& game, const std::string& folder) {
                    return LoadedNetwork{model_files(folder).get(game.rules())};
                  })
      .def_static("untrained",
                  [](const Game& game, int width, int blocks, std::uint64_t seed) {
                    return LoadedNetwork{untrained_model(game, width, blocks, seed)};
                  })
      .def_readonly("game", &LoadedNetwork::game)
      .def("weights", [](const LoadedNetwork& network) { return weights_of(network.model); })
      .def("save_with",
           [](const LoadedNetwork& network, const NamedWeights& weights, const std::string& path) {
             save_with_weights(network.model, weights, path);
           })
      .def("evaluate", &LoadedNetwork::evaluate)
      .def("legal_moves", &LoadedNetwork::legal_moves)
      .def("vocabulary", &LoadedNetwork::vocabulary)
      .def("cells_above", &LoadedNetwork::cells_above)
      .def("marks_to_choose_from",
           [](const LoadedNetwork& network) { return network.game->marks_to_choose_from(); })
      .def("stack_height",
           [](const LoadedNetwork& network) { return network.model.rules.height(); })
      .def("head_start",
           [](const LoadedNetwork& network) { return Features::head_start(network.model.rules); })
      .def("neighbourhoods", &LoadedNetwork::neighbourhoods)
      .def("__reduce__",  // Without it, pickle's first two protocols abort the interpreter.
           [](py::handle network) {
             return py::make_tuple(py::module_::import("copyreg").attr("__newobj__"),
                                   py::make_tuple(py::type::of(network)),
                                   network.attr("__getstate__")());
           })
      .def(py::pickle(
          [](const LoadedNetwork& network) { return py::bytes(encode_model(network.model)); },
          [](const py::bytes& bytes) { return LoadedNetwork{decode_model(std::string(bytes))}; }));
}

}  // namespace qubic
