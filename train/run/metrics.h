#pragma once

#include <string>
#include <vector>

#include "support/formats/json.h"
#include "support/system/files.h"
#include "train/data/shard.h"

namespace qubic {

inline constexpr int kMetricsVersion = 1;

// The rows of a metrics.jsonl, each checked to be an object of a known version. Throws InputError.
std::vector<Json> read_metrics(const Path& path);

// The sums of a run's counts and times, under the names of its rows.
Json total_metrics(const std::vector<Json>& rows);

// The fields of a row that describe its games.
Json shard_metrics(const Shard& shard);

}  // namespace qubic
