#include "cli/stored_game.h"

#include "eval/tournament/tournament_directory.h"
#include "play/save_file.h"
#include "support/core/error.h"

namespace qubic {

void with_stored_game(const Arguments& arguments, const Monitor& monitor,
                      const std::function<void(const GameRecord&)>& use) {
  const Path path = arguments.operands()[0];
  if (StoredTournament::is_at(path)) {
    const std::int64_t number = arguments.required_integer(kNumberFlag.name, 1, Budget::kUnlimited);
    return use(StoredTournament(path).find_game(number - 1, monitor));
  }
  if (arguments.has(kNumberFlag.name))
    throw InputError("--number: {} holds no tournament", path.string());
  use(load_saved_game(path).record);
}

}  // namespace qubic
