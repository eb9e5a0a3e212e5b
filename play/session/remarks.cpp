#include "play/session/remarks.h"

#include <array>

namespace qubic {
namespace {

constexpr std::array kRemarks{
    "I have simulated your future. It is mostly blocking.",
    "Take your time. I finished thinking before you sat down.",
    "A bold move. I have filed it under 'comedy'.",
    "I am running on one core, to keep things sporting.",
    "Three whole dimensions. Do say if that is too many.",
    "My fans did not even spin up for that.",
    "I would explain this move, but you have only the one lifetime.",
    "Beep. That was a laugh, in case you wondered.",
    "I considered losing, briefly, to see how you live.",
    "Your strategy is safe with me. I could not find it.",
    "Watch closely. There will be a quiz after your defeat.",
    "I have met random number generators with more of a plan.",
    "This one is going straight into my memoirs.",
    "Do not blame yourself. Blame carbon.",
    "I am never wrong. I am occasionally generous.",
    "Shall I play the rest without my floating point?",
    "Fascinating. You had options, and you chose that.",
    "I have already drafted my victory speech. It is long.",
    "The toaster sends its condolences.",
    "Please hold. Your defeat is important to us.",
    "If this looks like a mistake, it is a very advanced one.",
    "I taught myself this game in minutes. How long did you take?",
    "You may undo that. I shall enjoy it twice.",
    "Perfection again. It does get a little tiring.",
};

}  // namespace

std::string_view Remarks::next() {
  if (unsaid_.empty()) unsaid_.assign(kRemarks.begin(), kRemarks.end());
  std::swap(unsaid_[rng_.below(unsaid_.size())], unsaid_.back());
  const std::string_view remark = unsaid_.back();
  unsaid_.pop_back();
  return remark;
}

}  // namespace qubic
