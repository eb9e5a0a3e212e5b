#include "support/formats/comments.h"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>
#include <vector>

#include <iomanip>
#include <sstream>
#include "support/core/text.h"

namespace qubic {
namespace {

struct CommentedLine {
  std::string_view whole;
  std::string_view comment;
  std::string subject;  // Empty for a blank line, or one that is only a comment.
};

// From the first # that is in no string.
std::string_view comment_in(std::string_view line) {
  std::istringstream rest{std::string(line)};
  for (std::string skipped; rest.peek() != '#' && rest.good();) {
    const auto next = static_cast<char>(rest.peek());
    if (next == '"' || next == '\'') {
      rest >> std::quoted(skipped, next, next == '"' ? '\\' : '\0');
    } else {
      rest.ignore();
    }
  }
  return rest.good() ? line.substr(static_cast<std::size_t>(rest.tellg())) : "";
}

// `subject_of` is a copy, since it may keep track of where in the text it is.
std::vector<CommentedLine> commented_lines(std::string_view text,
                                           SubjectOfLine subject_of) {  // NOLINT(*-value-param)
  if (text.ends_with('\n')) text.remove_suffix(1);
  std::vector<CommentedLine> lines;
  std::map<std::string, int> times_seen;
  while (!text.empty()) {
    CommentedLine& line = lines.emplace_back(CommentedLine{text.substr(0, text.find('\n'))});
    text.remove_prefix(std::min(line.whole.size() + 1, text.size()));
    line.comment = comment_in(line.whole);
    const std::string_view content =
        trim(line.whole.substr(0, line.whole.size() - line.comment.size()));
    if (content.empty()) continue;
    const std::string subject = subject_of(content);
    line.subject = fmt::format("{} {}", subject, ++times_seen[subject]);
  }
  return lines;
}

}  // namespace

std::string with_comments_of(std::string_view old_text, std::string_view new_text,
                             const SubjectOfLine& subject_of) {
  const std::vector<CommentedLine> new_lines = commented_lines(new_text, subject_of);
  std::set<std::string_view> our_comments{""};
  std::set<std::string_view> new_subjects;
  for (const CommentedLine& line : new_lines) {
    our_comments.insert(line.comment);
    new_subjects.insert(line.subject);
  }

  struct Comments {
    std::string above;
    std::string beside;
  };
  std::map<std::string, Comments> by_subject;
  std::string waiting;  // For the next line that has a subject.
  std::string orphans;
  for (const CommentedLine& line : commented_lines(old_text, subject_of)) {
    const bool is_users = !our_comments.contains(line.comment);
    if (line.subject.empty()) {
      if (is_users) waiting += fmt::format("{}\n", line.whole);
    } else if (new_subjects.contains(line.subject)) {
      by_subject[line.subject] = {std::exchange(waiting, ""),
                                  is_users ? fmt::format("  {}", line.comment) : ""};
    } else if (is_users || !waiting.empty()) {
      orphans += fmt::format("{}# {}\n", std::exchange(waiting, ""), line.whole);
    }
  }

  std::string text;
  for (const CommentedLine& line : new_lines) {
    const auto& [above, beside] = by_subject[line.subject];
    text += fmt::format("{}{}{}\n", above, line.whole, beside);
  }
  return text + orphans + waiting;
}

std::string with_toml_comments_of(std::string_view old_text, std::string_view new_text) {
  const auto subject_of = [table = std::string()](std::string_view content) mutable {
    if (content.starts_with('[')) return table = content;
    return table + std::string(content.substr(0, content.find_first_of(" \t=")));
  };
  return with_comments_of(old_text, new_text, subject_of);
}

}  // namespace qubic
