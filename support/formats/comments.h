#pragma once

#include <functional>
#include <string>
#include <string_view>

// When qubic writes a text file again, the #-comments that a user added to it stay. Each stays on
// or above the line that it was about. If that line is gone, it goes to the end with the line.

namespace qubic {

// What a line without its comment is about: the same for its old form and its new one.
using SubjectOfLine = std::function<std::string(std::string_view content)>;

std::string with_comments_of(std::string_view old_text, std::string_view new_text,
                             const SubjectOfLine& subject_of);

std::string with_toml_comments_of(std::string_view old_text, std::string_view new_text);

}  // namespace qubic
