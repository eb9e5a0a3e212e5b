#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// TensorBoard's event files: the start, and then any events, end to end.

namespace qubic {

std::string tensorboard_start(double wall_time);

// `wall_time` is in seconds since 1970.
std::string tensorboard_scalar(std::string_view tag, float value, std::int64_t step,
                               double wall_time);

// The latest step among the whole events of a file that these wrote, or -1. Given a tag, only its
// scalars count.
std::int64_t last_tensorboard_step(std::string_view file, std::string_view tag = {});

}  // namespace qubic
