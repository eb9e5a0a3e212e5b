#include "eval/strength/proof_checkpoint.h"

#include <algorithm>

#include "support/core/budget.h"
#include "support/formats/hdf5.h"

namespace qubic {
namespace {

constexpr std::size_t kMostSavedEntries = 1'000'000;

// The words of the first player's marks and of the second's, low first, and then these.
enum ProofColumn : std::uint8_t { kAttacker = 4, kProof, kDisproof, kWork, kBest, kProofColumns };

ProofTable::Entry entry_from(const Game& game, std::span<const std::int64_t> row) {
  const auto within = [&](ProofColumn column, std::int64_t least, std::int64_t most) {
    if (row[column] < least || row[column] > most)
      throw InputError("damaged: a number is out of range");
    return static_cast<std::uint32_t>(row[column]);
  };
  const auto cells = [&](int first) {
    return static_cast<Word>(row[first]) | Bitboard{static_cast<Word>(row[first + 1])} << kWordBits;
  };
  const ProofTable::Entry entry{
      .position = {{cells(0), cells(2)}},
      .numbers = {within(kProof, 0, ProofNumbers::kInfinity),
                  within(kDisproof, 0, ProofNumbers::kInfinity)},
      .work = within(kWork, 1, ProofNumbers::kInfinity),
      .attacker = static_cast<Player>(within(kAttacker, 0, 1)),
      .best = Move(static_cast<int>(within(kBest, 0, game.move_count() - 1)))};
  const auto [proof, disproof] = entry.numbers;
  if (!game.is_well_formed(entry.position) ||
      entry.numbers.is_solved() != (std::max(proof, disproof) == ProofNumbers::kInfinity) ||
      (proof == 0 && !game.outcome(entry.position) && !game.is_legal(entry.position, entry.best)))
    throw InputError("damaged: an entry makes no sense");
  return entry;
}

}  // namespace

ProofCheckpoint::ProofCheckpoint(const Game& game, ProofTable& table, Path file)
    : game_(game), table_(table), file_(std::move(file)) {
  require_parent_directory(file_);
  if (std::filesystem::exists(file_)) {
    load();
  } else {
    save(0);  // A file that cannot be written is found out before any work is lost.
  }
}

void ProofCheckpoint::load() {
  const std::string bytes = read_file(file_, Hdf5Reader::kLargestFile);
  with_origin(file_.string(), [&] {
    const Hdf5Reader reader(bytes);
    reader.expect(kFormat);
    Rules::parse(reader.text("game")).require(game_.rules(), "this proof is of");
    earlier_nodes_ = reader.number("nodes", 0, Budget::kUnlimited / 2);
    const auto values =
        reader.array<std::int64_t>("entries", reader.rows("entries"), kProofColumns);
    table_.reserve(values.size() / kProofColumns);
    for (std::size_t row = 0; row < values.size(); row += kProofColumns)
      table_.store(entry_from(game_, std::span(values).subspan(row, kProofColumns)));
  });
}

void ProofCheckpoint::save(std::int64_t nodes) {
  const Stopwatch watch;
  std::vector<std::int64_t> values;
  for (const ProofTable::Entry& entry : table_.costliest(kMostSavedEntries)) {
    for (const Bitboard marks : entry.position.marks) {
      for (const Word word : words_of(marks)) values.push_back(static_cast<std::int64_t>(word));
    }
    values.insert(values.end(), {index_of(entry.attacker), entry.numbers.proof,
                                 entry.numbers.disproof, entry.work, entry.best.index()});
  }
  Hdf5Writer writer(kFormat);
  writer.attribute("game", game_.name());
  writer.attribute("nodes", earlier_nodes_ + nodes);
  writer.array<std::int64_t>("entries", values, kProofColumns);
  publish_file(file_, writer.finish());
  seconds_to_save_ = watch.seconds();
  since_saved_ = {};
}

void ProofCheckpoint::save_if_due(std::int64_t nodes) {
  constexpr double kLeastSeconds = 2;
  constexpr double kWorkPerSave = 30;
  if (since_saved_.seconds() > std::max(kLeastSeconds, kWorkPerSave * seconds_to_save_))
    save(nodes);
}

}  // namespace qubic
