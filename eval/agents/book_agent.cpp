#include "eval/agents/book_agent.h"

#include <algorithm>

#include "engine/tactics/threat_kernel.h"

namespace qubic {
namespace {

class BookAgent final : public CanonicalAgent {
 public:
  BookAgent(const Game& game, std::shared_ptr<const Book> book)
      : game_(game), book_(std::move(book)), threats_(game) {}

 private:
  Decision decide(const Position& position, const Budget& budget,
                  const OnInterim& /*on_interim*/) override {
    if (const auto entry = book_->find(position); entry != book_->end()) return {entry->second};
    threats_.hurry_after(budget.deadline());
    return {choose_by_threats(game_, threats_, position, seed_for(position))};
  }

  const Game& game_;
  std::shared_ptr<const Book> book_;
  ThreatSearch threats_;
};

// An audit may take a forced win for granted only if no entry could lead the agent astray in one.
bool leaves_forced_wins_alone(const Game& game, const Book& book) {
  ThreatSearch threats(game);
  return allows_exhaustive_threat_search(game) &&
         std::ranges::none_of(
             book, [&](const auto& entry) { return threats.find_win(entry.first).has_value(); });
}

}  // namespace

AgentFactory book_agent(const Game& game, Book book) {
  std::uint64_t hash = 0;
  for (const auto& [position, move] : book) hash = derive_seed(hash, position.hash(), move.index());
  const AgentTraits traits{.plays_symmetric_positions_alike = true,
                           .finishes_forced_wins = leaves_forced_wins_alone(game, book),
                           .repeatable = true};
  return {.traits = traits,
          .model_hash = hash >> 1,
          .create = [&game, shared = std::make_shared<const Book>(std::move(book))] {
            return std::make_unique<BookAgent>(game, shared);
          }};
}

}  // namespace qubic
