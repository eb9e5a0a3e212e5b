#include "eval/solving/proof_checkpoint.h"

#include <algorithm>

#include <tuple>
#include "support/core/budget.h"
#include "support/formats/hdf5.h"
#include "support/system/output.h"

namespace qubic {
namespace {

constexpr std::size_t kMostSavedEntries = 1'000'000;

// A row has the words of the first player's marks and of the second's, low first, and then these.
enum ProofColumn : std::uint8_t { kAttacker, kProof, kDisproof, kWork, kBest, kProofColumns };

std::size_t words_a_side(const Game& game) { return game.rules().is_large() ? 4 : 2; }
std::size_t row_length(const Game& game) { return 2 * words_a_side(game) + kProofColumns; }

ProofTable::Entry entry_from(const Game& game, std::span<const std::int64_t> row) {
  const auto within = [&](ProofColumn column, std::int64_t least, std::int64_t most) {
    const std::int64_t number = row.last(kProofColumns)[column];
    if (number < least || number > most) throw InputError("damaged: a number is out of range");
    return static_cast<std::uint32_t>(number);
  };
  const auto cells = [&](int side) {
    Bitboard::Words words{};
    std::ranges::copy(row.subspan(side * words_a_side(game), words_a_side(game)), words.begin());
    return Bitboard(words);
  };
  const ProofTable::Entry entry{
      {.numbers = {within(kProof, 0, ProofNumbers::kInfinity),
                   within(kDisproof, 0, ProofNumbers::kInfinity)},
       .work = within(kWork, 1, ProofNumbers::kInfinity),
       .attacker = static_cast<Player>(within(kAttacker, 0, 1)),
       .best = Move(static_cast<int>(within(kBest, 0, game.move_count() - 1)))},
      {{cells(0), cells(1)}}};
  const auto [proof, disproof] = entry.numbers;
  if (!game.is_well_formed(entry.position) ||
      entry.numbers.is_solved() != (std::max(proof, disproof) == ProofNumbers::kInfinity) ||
      (proof == 0 && !game.outcome(entry.position) && !game.is_legal(entry.position, entry.best)))
    throw InputError("damaged: an entry makes no sense");
  return entry;
}

// One entry for each question, of which a solved one is best, and of those the costliest.
void keep_the_best(std::vector<ProofTable::Entry>& entries) {
  using Entry = ProofTable::Entry;
  const auto question = [](const Entry& entry) {
    return std::pair(entry.position, Player{entry.attacker});
  };
  const auto work = [](const Entry& entry) -> std::uint32_t { return entry.work; };
  std::ranges::sort(entries, std::greater(), [&](const Entry& entry) {
    return std::tuple(question(entry), entry.numbers.is_solved(), work(entry));
  });
  const auto repeated = std::ranges::unique(entries, {}, question);
  entries.erase(repeated.begin(), repeated.end());
  if (entries.size() <= kMostSavedEntries) return;
  std::ranges::nth_element(entries, entries.begin() + kMostSavedEntries, std::greater(), work);
  entries.resize(kMostSavedEntries);
}

constexpr Purpose kProofCheckpoint{"a proof's checkpoint", [](const Path& file) {
                                     return has_hdf5_format(file, ProofCheckpoint::kFormat);
                                   }};

}  // namespace

ProofCheckpoint::ProofCheckpoint(const Game& game, ProofTable& table, Path file,
                                 const Monitor& monitor)
    : game_(game), table_(table), file_(std::move(file)), lock_(file_, monitor) {
  auto [nodes, entries] = read();
  require_replaceable(file_, kProofCheckpoint);
  earlier_nodes_ = nodes;
  // A table that is too small for all of them keeps those that come last.
  std::ranges::sort(entries, {},
                    [](const ProofTable::Entry& entry) -> std::uint32_t { return entry.work; });
  table_.reserve(entries.size());
  for (const ProofTable::Entry& entry : entries) table_.store(entry);
  if (entries.empty())
    save(0);  // A file that cannot be written is found out before any work is lost.
}

ProofCheckpoint::Stored ProofCheckpoint::read() const {
  std::error_code absent;
  if (std::filesystem::file_size(file_, absent) == 0 || absent) return {};
  const std::string bytes = read_file(file_, Hdf5Reader::kLargestFile);
  return with_origin(file_.string(), [&] {
    const Hdf5Reader reader(bytes);
    reader.expect(kFormat);
    Rules::parse(reader.text("game")).require(game_.rules(), "this proof is of");
    Stored stored{reader.number("nodes", 0, Budget::kUnlimited / 2)};
    const std::size_t columns = row_length(game_);
    const auto values = reader.array<std::int64_t>("entries", reader.rows("entries"), columns);
    stored.entries.reserve(values.size() / columns);
    for (std::size_t row = 0; row < values.size(); row += columns)
      stored.entries.push_back(entry_from(game_, std::span(values).subspan(row, columns)));
    return stored;
  });
}

void ProofCheckpoint::save(std::int64_t nodes) {
  const Stopwatch watch;
  std::vector<ProofTable::Entry> entries = read().entries;
  std::ranges::copy(table_.costliest(kMostSavedEntries), std::back_inserter(entries));
  keep_the_best(entries);
  std::vector<std::int64_t> values;
  values.reserve(entries.size() * row_length(game_));
  for (const ProofTable::Entry& entry : entries) {
    for (const Bitboard marks : entry.position.marks) {
      std::copy_n(marks.words().begin(), words_a_side(game_), std::back_inserter(values));
    }
    values.insert(values.end(), {index_of(entry.attacker), entry.numbers.proof,
                                 entry.numbers.disproof, entry.work, entry.best.index()});
  }
  Hdf5Writer writer(kFormat);
  writer.attribute("game", game_.name());
  writer.attribute("nodes", earlier_nodes_ + nodes);
  writer.array<std::int64_t>("entries", values, row_length(game_));
  publish_file(file_, kProofCheckpoint, writer.finish());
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
