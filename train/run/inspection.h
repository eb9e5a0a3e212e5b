#pragma once

#include "support/documents/json.h"
#include "train/stored_run/stored_run.h"

// Summaries of stored files. Each reads all of what it describes, so it is a check too.

namespace qubic {

// A model, checkpoint or shard. Throws InputError.
Json inspect_file(const Path& path);

// Damaged files are listed under "problems". Safe while the run is training.
Json inspect_run(const RunPaths& run, int threads, const Monitor& monitor = {});

// One of a shard's games, numbered from 1, with what the search thought. Throws InputError.
Json inspect_game(const Path& shard_path, std::int64_t number);

}  // namespace qubic
