#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/game.h"
#include "support/core/file_format.h"
#include "support/core/lines.h"

namespace qubic {

// A winning strategy. docs/formats.md explains the order of its steps.
struct Certificate {
  static constexpr FileFormat kFormat{"qubic-certificate", 1};
  static constexpr std::size_t kMostSteps = 5'000'000;

  // The winner's threats in order, up to the one that cannot be blocked.
  using Sequence = std::vector<Move>;

  struct Step {
    std::optional<Move> move;         // The winner's. None only if the loser moves first.
    std::vector<Sequence> sequences;  // They beat most replies; each other reply has a step.
    int line = 0;                     // In the file that it was read from.
  };

  Rules rules;
  Position start;
  Player winner = Player::kFirst;
  std::vector<Step> steps;

  std::string to_text() const;

  // Throws InputError naming the file and line.
  static Certificate parse(std::string_view text, std::string_view file_name);
};

// Reads a certificate's steps one at a time, so that a large one costs no more than its text.
// Everything throws InputError naming the file and line.
class CertificateReader {
 public:
  CertificateReader(std::string_view text, std::string_view file_name);

  // What is claimed, without any steps.
  const Certificate& claim() const { return claim_; }

  // Nothing after the last.
  std::optional<Certificate::Step> next_step();

 private:
  std::string next_line();
  Certificate::Step parse_step(std::string_view line) const;
  Move move_named(std::string_view name) const;

  std::string_view file_name_;
  Lines lines_;
  Certificate claim_;
  std::map<std::string, Move, std::less<>> moves_;
  std::size_t steps_ = 0;
  bool ended_ = false;
};

}  // namespace qubic
