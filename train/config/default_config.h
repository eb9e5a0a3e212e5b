#pragma once

#include "train/config/config.h"

namespace qubic {

// The values of the keys that a config leaves out. For a grid they scale with the board, to make a
// useful player in a few minutes on two cores.
TrainingConfig default_config(const Rules& rules, bool starts_from_general = false);

// For a network of the user's own, which is slower, wants batches, and is stepped by AdamW.
TrainingConfig default_custom_config(const Rules& rules);

}  // namespace qubic
