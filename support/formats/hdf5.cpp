#include "support/formats/hdf5.h"

#include <H5Cpp.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <limits>
#include <mutex>
#include <numeric>
#include <set>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::size_t kImageIncrement = 512;
constexpr hsize_t kRowsPerChunk = 4096;
constexpr hsize_t kValuesPerChunk = 65536;  // Of a plain list.
constexpr int kCompressionLevel = 1;

template <typename Number>
const H5::PredType& native_type() {
  if constexpr (std::is_same_v<Number, float>) return H5::PredType::NATIVE_FLOAT;
  if constexpr (std::is_same_v<Number, std::int8_t>) return H5::PredType::NATIVE_INT8;
  if constexpr (std::is_same_v<Number, std::uint8_t>) return H5::PredType::NATIVE_UINT8;
  if constexpr (std::is_same_v<Number, std::uint16_t>) return H5::PredType::NATIVE_UINT16;
  return H5::PredType::NATIVE_INT64;
}

// The lock guards HDF5's own global state, so it has to be as global as that.
std::unique_lock<std::recursive_mutex> take_turn_at_hdf5() {
  static std::recursive_mutex mutex;
  return std::unique_lock(mutex);
}

// HDF5 tells open in-memory files apart by name.
std::string unique_name(const void* owner) { return fmt::format("/in-memory/{}", owner); }

H5::FileAccPropList in_memory_access() {
  H5::Exception::dontPrint();
  H5::FileAccPropList access;
  access.setCore(kImageIncrement, /*backing_store=*/false);
  return access;
}

// Has HDF5 keep the file in `image`. H5Fget_file_image would be simpler, but some versions leave a
// wrong superblock checksum in its copy.
H5::FileAccPropList access_through(std::string& image) {
  H5::FileAccPropList access = in_memory_access();
  access.setLibverBounds(H5F_LIBVER_V110, H5F_LIBVER_V110);  // Checksums all metadata.
  H5FD_file_image_callbacks_t callbacks{};
  callbacks.image_realloc = [](void*, std::size_t size, H5FD_file_image_op_t, void* data) -> void* {
    auto& bytes = *static_cast<std::string*>(data);
    bytes.resize(size);
    return bytes.data();
  };
  callbacks.image_free = [](void*, H5FD_file_image_op_t, void*) -> herr_t { return 0; };
  callbacks.udata_copy = [](void* data) { return data; };
  callbacks.udata_free = [](void*) -> herr_t { return 0; };
  callbacks.udata = &image;
  H5Pset_file_image_callbacks(access.getId(), &callbacks);
  return access;
}

template <typename Read>
auto reading(const std::string& name, Read read) {
  try {
    return read();
  } catch (const H5::Exception&) {
    throw InputError("damaged: '{}' is missing or unreadable", name);
  }
}

H5::Attribute open_scalar(const H5::H5File& file, const std::string& name) {
  H5::Attribute attribute = file.openAttribute(name);
  if (attribute.getSpace().getSimpleExtentNpoints() != 1) {
    throw InputError("damaged: '{}' is not a single value", name);
  }
  return attribute;
}

// A user block may come first, in which case the signature is at 512 bytes, or twice that, and so
// on.
bool has_signature(std::string_view bytes) {
  for (std::size_t at = 0; at < bytes.size(); at = std::max<std::size_t>(512, 2 * at)) {
    if (bytes.substr(at).starts_with("\x89HDF")) return true;
  }
  return false;
}

using Shape = std::vector<hsize_t>;

Shape shape_of(const H5::DataSet& data) {
  Shape shape(data.getSpace().getSimpleExtentNdims());
  data.getSpace().getSimpleExtentDims(shape.data());
  return shape;
}

// A side of 1 does not change the order of the values.
Shape squeezed(Shape shape) {
  std::erase(shape, 1);
  return shape;
}

H5::DataSet open_array(const H5::H5File& file, const std::string& name) {
  if (file.getLinkInfo(name).type == H5L_TYPE_HARD) {
    H5::DataSet data = file.openDataSet(name);
    const H5::DSetCreatPropList layout = data.getCreatePlist();
    if (layout.getLayout() != H5D_VIRTUAL && layout.getExternalCount() == 0) return data;
  }
  throw InputError("'{}' is kept outside the file, or behind a link", name);
}

// HDF5 unpacks a whole chunk to read any of it.
double chunk_bytes(const H5::DataSet& data) {
  const H5::DSetCreatPropList layout = data.getCreatePlist();
  if (layout.getLayout() != H5D_CHUNKED) return 0;
  Shape chunk = shape_of(data);
  layout.getChunk(static_cast<int>(chunk.size()), chunk.data());
  return std::accumulate(chunk.begin(), chunk.end(),
                         static_cast<double>(data.getDataType().getSize()), std::multiplies());
}

void check_filters(const H5::DataSet& data, const std::string& name) {
  const H5::DSetCreatPropList layout = data.getCreatePlist();
  std::set<H5Z_filter_t> seen;
  for (int index = 0; index < layout.getNfilters(); ++index) {
    std::array<char, 40> label{};
    const H5Z_filter_t filter = H5Pget_filter2(layout.getId(), index, nullptr, nullptr, nullptr,
                                               label.size() - 1, label.data(), nullptr);
    if (!seen.insert(filter).second)
      throw InputError("damaged: '{}' is compressed twice over", name);
    if (H5Zfilter_avail(filter) <= 0) {
      throw InputError(
          "'{}' is compressed with {} (filter {}), which this HDF5 cannot read; save it with gzip",
          name, quote(label.data()), filter);
    }
  }
}

// Left alone, HDF5 clamps a number that does not fit.
H5::DSetMemXferPropList without_clamping(bool& overflowed) {
  const auto refuse = [](H5T_conv_except_t kind, hid_t, hid_t, void*, void*, void* flag) {
    if (kind != H5T_CONV_EXCEPT_RANGE_HI && kind != H5T_CONV_EXCEPT_RANGE_LOW)
      return H5T_CONV_UNHANDLED;
    *static_cast<bool*>(flag) = true;
    return H5T_CONV_UNHANDLED;
  };
  H5::DSetMemXferPropList transfer;
  transfer.setTypeConvCB(refuse, &overflowed);
  return transfer;
}

}  // namespace

struct Hdf5Writer::State {
  std::unique_lock<std::recursive_mutex> turn = take_turn_at_hdf5();
  std::string image;
  H5::H5File file{unique_name(this), H5F_ACC_TRUNC, H5::FileCreatPropList::DEFAULT,
                  access_through(image)};
};

Hdf5Writer::Hdf5Writer(FileFormat format) : state_(std::make_unique<State>()) {
  attribute("format", format.name);
  attribute("version", format.version);
}

Hdf5Writer::~Hdf5Writer() = default;

void Hdf5Writer::attribute(const std::string& name, std::string_view text) {
  const H5::StrType type(H5::PredType::C_S1, text.size() + 1);
  state_->file.createAttribute(name, type, H5::DataSpace()).write(type, std::string(text));
}

void Hdf5Writer::attribute(const std::string& name, std::int64_t number) {
  const H5::PredType& type = native_type<std::int64_t>();
  state_->file.createAttribute(name, type, H5::DataSpace()).write(type, &number);
}

template <typename Number>
void Hdf5Writer::array(const std::string& name, std::span<const Number> values,
                       std::size_t columns) {
  const int rank = columns == 0 ? 1 : 2;
  const std::array<hsize_t, 2> shape{values.size() / std::max<std::size_t>(columns, 1), columns};
  const H5::DSetCreatPropList layout;
  H5Pset_obj_track_times(layout.getId(), false);  // The same data gives the same bytes.
  if (!values.empty()) {
    const hsize_t most_rows = columns == 0 ? kValuesPerChunk : kRowsPerChunk;
    const std::array<hsize_t, 2> chunk{std::min(shape[0], most_rows), columns};
    layout.setChunk(rank, chunk.data());
    layout.setDeflate(kCompressionLevel);
    layout.setFletcher32();
  }
  const H5::PredType& type = native_type<Number>();
  state_->file.createDataSet(name, type, H5::DataSpace(rank, shape.data()), layout)
      .write(values.data(), type);
}

std::string Hdf5Writer::finish() {
  state_->file.close();
  return std::move(state_->image);
}

struct Hdf5Reader::State {
  std::unique_lock<std::recursive_mutex> turn = take_turn_at_hdf5();
  H5::H5File file;
  std::size_t bytes = 0;
};

bool has_hdf5_format(const Path& file, FileFormat format) {
  Hdf5Reader(read_file(file, Hdf5Reader::kLargestFile)).expect(format);
  return true;
}

Hdf5Reader::Hdf5Reader(std::string_view bytes) : state_(std::make_unique<State>()) {
  if (!has_signature(bytes)) throw InputError("not an HDF5 file");
  state_->bytes = bytes.size();
  const H5::FileAccPropList access = in_memory_access();
  // HDF5 copies the image and does not write to it.
  H5Pset_file_image(access.getId(), const_cast<char*>(bytes.data()), bytes.size());
  try {
    state_->file.openFile(unique_name(this), H5F_ACC_RDONLY, access);
  } catch (const H5::Exception&) {
    throw InputError("damaged or cut short: HDF5 cannot open it");
  }
}

Hdf5Reader::~Hdf5Reader() = default;

void Hdf5Reader::expect(FileFormat format) const {
  if (!has_attribute("format")) {
    throw InputError("not a {} file: another program wrote it", format.name);
  }
  format.check_name(text("format"));
  format.check_version(number("version", 1, std::numeric_limits<int>::max()));
}

std::string Hdf5Reader::text(const std::string& name) const {
  return reading(name, [&] {
    const H5::Attribute attribute = open_scalar(state_->file, name);
    if (attribute.getTypeClass() != H5T_STRING) throw InputError("damaged: '{}' is not text", name);
    std::string text;
    attribute.read(attribute.getStrType(), text);
    return text;
  });
}

std::int64_t Hdf5Reader::number(const std::string& name, std::int64_t min, std::int64_t max) const {
  std::int64_t value = 0;
  reading(name, [&] {
    const H5::Attribute attribute = open_scalar(state_->file, name);
    if (attribute.getTypeClass() != H5T_INTEGER)
      throw InputError("damaged: '{}' is not a whole number", name);
    attribute.read(native_type<std::int64_t>(), &value);
  });
  if (value < min || value > max) {
    throw InputError("damaged: '{}' is {}, outside {} to {}", name, value, min, max);
  }
  return value;
}

bool Hdf5Reader::has(const std::string& name) const {
  return reading(name, [&] { return state_->file.nameExists(name); });
}

bool Hdf5Reader::has_attribute(const std::string& name) const {
  return reading(name, [&] { return state_->file.attrExists(name); });
}

std::size_t Hdf5Reader::rows(const std::string& name) const {
  const Shape shape = reading(name, [&] { return shape_of(open_array(state_->file, name)); });
  return shape.empty() ? 1 : shape[0];
}

void Hdf5Reader::check_affordable(const std::string& name, double bytes) const {
  constexpr double kAlwaysAffordable = 64 * kMegabyte;
  constexpr double kBestCompression = 500;
  if (bytes <= kAlwaysAffordable + kBestCompression * static_cast<double>(state_->bytes)) return;
  throw InputError("damaged: '{}' would take {:.0f} MB, which a file of {} bytes cannot hold", name,
                   bytes / kMegabyte, with_commas(static_cast<std::int64_t>(state_->bytes)));
}

template <typename Number>
std::vector<Number> Hdf5Reader::array(const std::string& name, std::size_t rows,
                                      std::size_t columns) const {
  return reading(name, [&] {
    const H5::DataSet data = open_array(state_->file, name);
    const Shape expected = columns == 0 ? Shape{rows} : Shape{rows, columns};
    if (squeezed(shape_of(data)) != squeezed(expected)) {
      throw InputError("damaged: '{}' has the shape ({}), not ({})", name,
                       fmt::join(shape_of(data), ", "), fmt::join(expected, ", "));
    }
    if (data.getTypeClass() != native_type<Number>().getClass()) {
      throw InputError("damaged: '{}' does not hold {}", name,
                       std::is_integral_v<Number> ? "whole numbers" : "floating-point numbers");
    }
    const std::size_t width = std::max<std::size_t>(columns, 1);
    check_affordable(
        name, std::max(chunk_bytes(data),
                       static_cast<double>(rows) * static_cast<double>(width * sizeof(Number))));
    check_filters(data, name);

    std::vector<Number> values(rows * width);
    bool overflowed = false;
    data.read(values.data(), native_type<Number>(), H5::DataSpace::ALL, H5::DataSpace::ALL,
              without_clamping(overflowed));
    if (overflowed) throw InputError("damaged: '{}' holds a number that is out of range", name);
    return values;
  });
}

template void Hdf5Writer::array(const std::string&, std::span<const float>, std::size_t);
template void Hdf5Writer::array(const std::string&, std::span<const std::int8_t>, std::size_t);
template void Hdf5Writer::array(const std::string&, std::span<const std::uint8_t>, std::size_t);
template void Hdf5Writer::array(const std::string&, std::span<const std::uint16_t>, std::size_t);
template std::vector<std::uint16_t> Hdf5Reader::array(const std::string&, std::size_t,
                                                      std::size_t) const;
template void Hdf5Writer::array(const std::string&, std::span<const std::int64_t>, std::size_t);
template std::vector<std::int64_t> Hdf5Reader::array(const std::string&, std::size_t,
                                                     std::size_t) const;
template std::vector<float> Hdf5Reader::array(const std::string&, std::size_t, std::size_t) const;
template std::vector<std::int8_t> Hdf5Reader::array(const std::string&, std::size_t,
                                                    std::size_t) const;
template std::vector<std::uint8_t> Hdf5Reader::array(const std::string&, std::size_t,
                                                     std::size_t) const;

}  // namespace qubic
