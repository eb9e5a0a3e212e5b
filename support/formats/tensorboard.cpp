#include "support/formats/tensorboard.h"

#include <algorithm>
#include <bit>
#include <boost/crc.hpp>
#include <cstring>
#include <utility>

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

std::uint64_t varint_at(std::string_view bytes) {
  std::uint64_t number = 0;
  for (int shift = 0; const unsigned char byte : bytes.substr(0, 9)) {
    number |= std::uint64_t{byte & 0x7FU} << std::exchange(shift, shift + 7);
    if (byte < 0x80) break;
  }
  return number;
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

std::string tensorboard_start(double wall_time) {
  return tensorflow_record(field(1, Wire::kEightBytes, little_endian(wall_time)) +
                           field(3, Wire::kCounted, "brain.Event:2"));
}

std::string tensorboard_scalar(std::string_view tag, float value, std::int64_t step,
                               double wall_time) {
  const std::string scalar =
      field(1, Wire::kCounted, tag) + field(2, Wire::kFourBytes, little_endian(value));
  return tensorflow_record(field(1, Wire::kEightBytes, little_endian(wall_time)) +
                           field(2, Wire::kVarint, varint(step)) +
                           field(5, Wire::kCounted, field(1, Wire::kCounted, scalar)));
}

std::int64_t last_tensorboard_step(std::string_view file, std::string_view tag) {
  constexpr std::size_t kBeforeEvent = 12;  // Its size, and that size's checksum.
  constexpr std::size_t kBeforeStep = 9;    // The field of the time.
  const std::string step_key = field(2, Wire::kVarint, "");
  const std::string tag_field = tag.empty() ? "" : field(1, Wire::kCounted, tag);
  std::int64_t last = -1;
  while (file.size() > kBeforeEvent) {
    std::uint64_t size = 0;
    std::memcpy(&size, file.data(), sizeof size);
    const std::string event(file.substr(kBeforeEvent, size));
    const std::string record = tensorflow_record(event);
    if (!file.starts_with(record)) break;
    file.remove_prefix(record.size());
    if (event.size() > kBeforeStep && event[kBeforeStep] == step_key[0] &&
        event.find(tag_field) != std::string::npos) {
      const std::uint64_t step = varint_at(std::string_view(event).substr(kBeforeStep + 1));
      last = std::max(last, static_cast<std::int64_t>(step));
    }
  }
  return last;
}

}  // namespace qubic
