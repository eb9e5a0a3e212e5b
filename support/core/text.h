#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/core/spaces.h"

namespace qubic {

inline constexpr std::size_t kLongestLine = 16384;

std::string lower_case(std::string_view text);

// A word of ours as someone typed it, ready to be compared: trimmed, plain and in lower case.
std::string keyword(std::string_view text);

// One digit or more, and nothing else.
bool is_digits(std::string_view text);

// The trimmed pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

// The non-empty pieces between runs of any of the separators.
std::vector<std::string_view> words(std::string_view text, std::string_view separators = " \t\r\n");

// Control characters, and those that turn the direction of writing, become '?'. Someone else's text
// can then neither drive the terminal nor disguise what stands beside it.
std::string printable(std::string_view text);

// Printable, and cut with "..." at `most_bytes`.
std::string shortened(std::string_view text, std::size_t most_bytes);

// Users' text for a message: printable, shortened and in quotes.
std::string quote(std::string_view text);

// Each throws InputError unless all of the text is such a value.
std::int64_t parse_integer(std::string_view text, std::int64_t min, std::int64_t max);
double parse_real(std::string_view text, double min, double max);
bool parse_switch(std::string_view text);

// "unknown KIND 'name'", with the nearest valid name.
std::string unknown_name(std::string_view kind, std::string_view name,
                         std::span<const std::string> valid);

// The index of `text` among `choices`, in any letter case. Throws InputError if it is none of them.
std::size_t parse_choice(std::string_view kind, std::string_view text,
                         const std::vector<std::string>& choices);

// 1234567 as "1,234,567".
std::string with_commas(std::int64_t number);

// 75 as "1:15", 3675 as "1:01:15".
std::string format_duration(double seconds);

// "1 step", "1,234 steps".
std::string counted(std::int64_t number, std::string_view noun);

// A name that has come before gains " (2)", " (3)" and so on.
std::vector<std::string> numbered_where_alike(const std::vector<std::string>& names);

// One word for a shell, quoted if it needs to be.
std::string shell_word(std::string_view text);

}  // namespace qubic
