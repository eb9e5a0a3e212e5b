#pragma once

#include "train/config/config.h"

// What a config may say when the network is the user's own.

namespace qubic {

bool asks_for_custom_network(Settings settings);

// Whether the key means nothing to any other network.
bool is_key_of_line_network(const std::string& key);

// Throws InputError for a key that asks for what only the line network can do. Those that merely
// describe that network are set aside, so that one config can serve both.
void fit_to_custom_network(TrainingConfig& config, const Settings& settings);

}  // namespace qubic
