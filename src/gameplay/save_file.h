#pragma once

#include "core/files.h"
#include "world/value.h"

// A save on disk: one SQLite file of named parts. docs/saves.md has the format.
namespace firsthand {

inline constexpr int save_version = 1;

// `parts` is a table of them, by name. A save of a newer version is never replaced, nor is a file of another kind.
// A damaged save is kept under another name.
Status write_save(const Path& file, const Value& parts);

// One part: "about" or "game". The file is only read.
Result<Value> read_save(const Path& file, std::string_view part);

}  // namespace firsthand
