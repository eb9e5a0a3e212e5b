#include "support/formats/tensorboard.h"

#include <bit>
#include <boost/crc.hpp>

// An event is a protocol buffer with five fields of interest, which is too few for that library.

namespace qubic {
namespace {

enum class Wire : std::uint8_t { kVarint = 0, kEightBytes = 1, kCounted = 2, kFourBytes = 5 };

template <typename Number>
std::string little_endian(Number number) {
  static_assert(std::endian::native == std::endian::little);
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string varint(std::uint64_t number) {
  std::string bytes;
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  return bytes + static_cast<char>(number);
}

std::string field(int number, Wire wire, std::string_view content) {
  return (varint(number << 3 | static_cast<int>(wire)) +
          (wire == Wire::kCounted ? varint(content.size()) : ""))
      .append(content);
}

std::string with_checksum(const std::string& bytes) {
  boost::crc_optimal<32, 0x1EDC6F41, 0xFFFFFFFF, 0xFFFFFFFF, true, true> castagnoli;
  castagnoli.process_bytes(bytes.data(), bytes.size());
  return bytes + little_endian(std::rotr<std::uint32_t>(castagnoli.checksum(), 15) + 0xA282EAD8U);
}

std::string tensorflow_record(const std::string& event) {
  return with_checksum(little_endian<std::uint64_t>(event.size())) + with_checksum(event);
}

}  // namespace

std::string tensorboard_start() {
  return tensorflow_record(field(3, Wire::kCounted, "brain.Event:2"));
}

std::string tensorboard_scalar(std::string_view tag, float value, std::int64_t step,
                               double wall_time) {
  const std::string scalar =
      field(1, Wire::kCounted, tag) + field(2, Wire::kFourBytes, little_endian(value));
  return tensorflow_record(field(1, Wire::kEightBytes, little_endian(wall_time)) +
                           field(2, Wire::kVarint, varint(step)) +
                           field(5, Wire::kCounted, field(1, Wire::kCounted, scalar)));
}

}  // namespace qubic
