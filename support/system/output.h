#pragma once

#include <string>
#include <string_view>

#include "support/system/files.h"

namespace qubic {

// Why a file is written. Only a file that qubic wrote for the same purpose is ever replaced.
struct Purpose {
  std::string_view what;                           // As in "a certificate".
  bool (*recognises)(const Path& file) = nullptr;  // It may throw InputError to say no.
};

// What a job keeps in a directory that it has locked, and that it checked when it began.
inline constexpr Purpose kStateOfAJob{"a job's own state", [](const Path&) { return true; }};

// Throws InputError unless `publish_file` may write there. Long work asks this before it starts.
void require_replaceable(const Path& path, const Purpose& purpose);

// The one way to write a file. Readers and crashes see the old content or the new, whole. A link is
// followed, and a replaced file keeps its permissions. Throws InputError as `require_replaceable`
// does, and Failure if the system cannot write.
void publish_file(const Path& path, const Purpose& purpose, std::string_view content);

// For recognising a text file, even after an editor has saved it: its first few thousand bytes.
std::string start_of_text(const Path& file);

// A draft is what a killed `publish_file` leaves behind. Only a directory's owner may remove them.
bool is_draft(const Path& file);
void remove_drafts(const Path& directory);

}  // namespace qubic
