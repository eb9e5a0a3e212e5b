#include "mcts/model_files/model_file.h"

#include <algorithm>
#include <limits>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::string_view kLinesOfAnyBoard = "lines-3";
constexpr std::string_view kGatedLines = "lines-2";
constexpr std::string_view kPlainLines = "lines-1";
constexpr std::string_view kCustom = "custom";
constexpr std::size_t kLargestModelFile = kMostCustomBytes + 8 * kMegabyte;

void write_bytes(Hdf5Writer& file, const std::string& name, std::string_view bytes) {
  file.array(name, std::span(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()));
}

std::string read_bytes(const Hdf5Reader& file, const std::string& name) {
  const std::vector<std::uint8_t> bytes = file.array<std::uint8_t>(name, file.rows(name));
  return {bytes.begin(), bytes.end()};
}

Model decode_any_model(std::string_view bytes) {
  const Hdf5Reader file(bytes);
  file.expect(kModelFormat);
  return read_model(file);
}

template <typename Decode>
Model load_with(Decode decode, const Path& path) {
  std::error_code unreadable;
  const Path file = std::filesystem::is_directory(path, unreadable) ? path / "model.h5" : path;
  const std::string bytes = read_file(file, kLargestModelFile);
  return with_origin(file.string(), [&] { return decode(bytes); });
}

}  // namespace

std::string_view architecture_of(const Model& model) {
  if (model.custom) return kCustom;
  return model.shape.fits_any_board ? kLinesOfAnyBoard
         : model.shape.gated        ? kGatedLines
                                    : kPlainLines;
}

void write_tensors(Hdf5Writer& file, const std::string& name, const PackedTensors& tensors) {
  write_bytes(file, name, tensors.bytes);
  write_bytes(file, name + "_index", tensors.index);
  file.attribute(name + "_count", tensors.count);
}

PackedTensors read_tensors(const Hdf5Reader& file, const std::string& name) {
  std::string bytes = read_bytes(file, name);
  const std::int64_t count = file.number(name + "_count", 0, std::ssize(bytes));
  return {read_bytes(file, name + "_index"), std::move(bytes), count};
}

void write_model(Hdf5Writer& file, const Model& model) {
  file.attribute("architecture", architecture_of(model));
  file.attribute("game", model.rules.name());
  file.attribute("iteration", model.iteration);
  if (model.custom) return write_tensors(file, "weights", *model.custom);
  if (model.shape.fits_any_board) file.attribute("gates", model.shape.gated ? 1 : 0);
  file.attribute("width", model.shape.width);
  file.attribute("blocks", model.shape.blocks);
  for (const Tensor& tensor : model.layout().all) {
    file.array(tensor.name, std::span(model.weights).subspan(tensor.offset, tensor.size()),
               tensor.columns);
  }
}

Model read_model(const Hdf5Reader& file) {
  const std::string architecture = file.text("architecture");
  const bool fits_any_board = architecture == kLinesOfAnyBoard;
  if (!fits_any_board && architecture != kGatedLines && architecture != kPlainLines &&
      architecture != kCustom) {
    throw InputError("the network architecture {} needs a newer qubic", quote(architecture));
  }
  const auto number = [&](const std::string& name, int min, int max) {
    return static_cast<int>(file.number(name, min, max));
  };
  Model model{.rules = Rules::parse(file.text("game")),
              .iteration = number("iteration", 0, std::numeric_limits<int>::max())};
  if (architecture == kCustom) {
    model.custom = read_tensors(file, "weights");
    return model;
  }
  model.shape = {.width = number("width", 1, NetworkShape::kWideWidths.back()),
                 .blocks = number("blocks", 1, NetworkShape::kMostBlocks),
                 .gated = fits_any_board ? number("gates", 0, 1) == 1 : architecture == kGatedLines,
                 .fits_any_board = fits_any_board};
  check_width(model.shape.width);
  if (file.has(fmt::format("block{}.cells_to_line", model.shape.blocks)))
    throw InputError("damaged: it holds more blocks than the {} that it says", model.shape.blocks);
  for (const Tensor& tensor : model.layout().all) {
    const std::vector<float> values = file.array<float>(tensor.name, tensor.rows, tensor.columns);
    if (!std::ranges::all_of(values, is_usable_weight)) {
      throw InputError("the weights '{}' hold NaN, infinity or a huge number", tensor.name);
    }
    model.weights.insert(model.weights.end(), values.begin(), values.end());
  }
  return model;
}

std::string encode_model(const Model& model) {
  Hdf5Writer file(kModelFormat);
  write_model(file, model);
  return file.finish();
}

Model decode_model(std::string_view bytes) {
  Model model = decode_any_model(bytes);
  if (!model.custom) return model;
  throw InputError(
      "it holds the weights of a network that is defined in Python, and not the network. In "
      "Python, load them with qubic.torch.restore. qubic.serve then lets any command play it");
}

Model load_model(const Path& path) { return load_with(decode_model, path); }

Model load_any_model(const Path& path) { return load_with(decode_any_model, path); }

}  // namespace qubic
