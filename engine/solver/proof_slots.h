#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/solver/move_heuristics.h"

namespace qubic {

// All of an entry but its sets of cells and moves.
struct ProofFindings {
  MoveHeuristics heuristics;
  ProofNumbers numbers;
  std::uint32_t work : 31 = 0;    // Nodes expanded at and below it. 0 marks a free slot.
  bool quiet : 1 = false;         // The defender is to move, and no sequence threatens.
  std::uint16_t opened : 15 = 0;  // How many of the moves have been tried, best first.
  Player attacker : 1 = Player::kFirst;
  Move best;  // Once the position is proved: how.
};
static_assert(sizeof(ProofFindings) == 40, "with Qubic's three words, a slot takes 64 bytes");

struct ProofEntry : ProofFindings {
  Position position;
  MoveSet moves;  // Those worth trying. None in an unsolved entry that came from a checkpoint.

  bool attacker_moves() const { return position.mover() == attacker; }
};

// The proof table's memory. A slot keeps only the words that the game's cells and moves need, so a
// small board does not pay for the largest:
//
//     | findings | first player's cells | second player's cells | moves |
class ProofSlots {
 public:
  ProofSlots(const Game& game, std::size_t count)
      : ProofSlots(words_for(game.board().cell_count()), words_for(game.move_count()), count) {}

  std::size_t size() const { return count_; }
  std::size_t bytes_each() const { return slot_words() * sizeof(Word); }

  // So many free slots of the same kind.
  ProofSlots fresh(std::size_t count) const { return {cell_words_, move_words_, count}; }

  ProofFindings findings(std::size_t slot) const {
    FindingsWords words;
    std::copy_n(start_of(slot), words.size(), words.begin());
    return std::bit_cast<ProofFindings>(words);
  }

  bool holds(std::size_t slot, const Position& position) const {
    const Word* stored = start_of(slot) + kFindingsWords;
    for (const Bitboard& marks : position.marks) {
      for (int word = 0; word < cell_words_; ++word) {
        if (*stored++ != marks.word(word)) return false;
      }
    }
    return true;
  }

  ProofEntry entry(std::size_t slot) const {
    const Word* const cells = start_of(slot) + kFindingsWords;
    const Word* const moves = cells + 2 * cell_words_;
    constexpr int kHalf = Bitboard::kWords;
    return {
        findings(slot),
        {{read(cells, cell_words_), read(cells + cell_words_, cell_words_)}},
        MoveSet::from_halves(read(moves, move_words_),
                             move_words_ > kHalf ? read(moves + kHalf, move_words_ - kHalf) : 0)};
  }

  void set_findings(std::size_t slot, const ProofFindings& findings) {
    std::ranges::copy(std::bit_cast<FindingsWords>(findings), &words_[slot * slot_words()]);
  }

  void set_entry(std::size_t slot, const ProofEntry& entry) {
    set_findings(slot, entry);
    Word* next = &words_[slot * slot_words() + kFindingsWords];
    for (int word = 0; word < cell_words_; ++word) {
      next[word] = entry.position.marks[0].word(word);
      next[cell_words_ + word] = entry.position.marks[1].word(word);
    }
    std::copy_n(entry.moves.words().begin(), move_words_, next + 2 * cell_words_);
  }

 private:
  static constexpr std::size_t kFindingsWords = sizeof(ProofFindings) / sizeof(Word);
  using FindingsWords = std::array<Word, kFindingsWords>;

  ProofSlots(int cell_words, int move_words, std::size_t count)
      : cell_words_(cell_words),
        move_words_(move_words),
        count_(count),
        words_(count * slot_words()) {}

  std::size_t slot_words() const { return kFindingsWords + 2 * cell_words_ + move_words_; }
  const Word* start_of(std::size_t slot) const { return &words_[slot * slot_words()]; }

  static Bitboard read(const Word* words, int count) {
    if (count == 1) return words[0];
    return Bitboard(
        Bitboard::Words{words[0], words[1], count > 2 ? words[2] : 0, count > 3 ? words[3] : 0});
  }

  int cell_words_;
  int move_words_;
  std::size_t count_;
  AlignedVector<Word> words_;
};

}  // namespace qubic
