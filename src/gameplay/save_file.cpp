#include "gameplay/save_file.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include "core/os.h"
#include "world/value_bytes.h"

namespace firsthand {
namespace {

constexpr int application_id = 0x46485356;  // "FHSV".

using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

// In memory: the file itself is read whole and replaced whole.
class Database {
public:
    explicit Database(std::string bytes = {}) : bytes_(std::move(bytes)) {
        sqlite3* opened = nullptr;
        if (sqlite3_open(":memory:", &opened) != SQLITE_OK) throw std::bad_alloc();
        handle_.reset(opened);
        const auto size = static_cast<sqlite3_int64>(bytes_.size());
        if (size > 0)
            sqlite3_deserialize(opened, "main", reinterpret_cast<unsigned char*>(bytes_.data()), size, size,
                                SQLITE_DESERIALIZE_READONLY);
        sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);  // A view could be a query with no end.
    }

    // Null unless it gives a row or is done.
    Statement run(const std::string& sql, std::string_view name = {}, std::string_view data = {}) {
        sqlite3_stmt* prepared = nullptr;
        sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &prepared, nullptr);
        Statement statement(prepared, sqlite3_finalize);
        if (!statement) return statement;
        if (!name.empty()) sqlite3_bind_text64(prepared, 1, name.data(), name.size(), SQLITE_STATIC, SQLITE_UTF8);
        if (!data.empty()) sqlite3_bind_blob64(prepared, 2, data.data(), data.size(), SQLITE_STATIC);
        if (const int step = sqlite3_step(prepared); step != SQLITE_ROW && step != SQLITE_DONE) statement.reset();
        return statement;
    }

    int pragma(const char* name) {
        const Statement row = run(fmt::format("PRAGMA {}", name));
        return row ? sqlite3_column_int(row.get(), 0) : 0;
    }

    std::string bytes() {
        sqlite3_int64 size = 0;
        const std::unique_ptr<unsigned char, void (*)(void*)> data(sqlite3_serialize(handle_.get(), "main", &size, 0),
                                                                   sqlite3_free);
        if (!data) throw std::bad_alloc();
        return {reinterpret_cast<const char*>(data.get()), static_cast<std::size_t>(size)};
    }

private:
    std::string bytes_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_{nullptr, sqlite3_close};
};

// From the header, which is all that a later version is sure to keep.
int version_of(std::string_view bytes) {
    const auto word = [&](std::size_t at) {
        std::uint32_t value = 0;
        for (const unsigned char byte : bytes.substr(at, 4)) value = value << 8 | byte;
        return static_cast<int>(value);
    };
    constexpr std::size_t header = 100;
    return bytes.size() >= header && bytes.starts_with("SQLite format 3") && word(68) == application_id ? word(60) : 0;
}

Problem too_new(const Path& file, int version) {
    return {file, 0,
            fmt::format("this save is from a newer version of Firsthand (format {}, and this one reads up to {}), so "
                        "it is left as it is",
                        version, save_version)};
}

Status make_way(const Path& file) {
    const Result<std::string> old = read_file(file);
    if (!old || old->empty()) return Done{};
    if (version_of(*old) > save_version) return too_new(file, version_of(*old));
    if (read_save(file, "game")) return Done{};
    if (version_of(*old) == 0 && extension_of(file) != ".save")
        return Problem{file, 0, "this is not a save, so it is not replaced by one"};
    return write_file(fmt::format("{}.{:08x}.kept", file.string(), hash_bytes(*old) >> 32), *old, Durability::lasting);
}

}  // namespace

Status write_save(const Path& file, const Value& parts) {
    if (Status clear = make_way(file); !clear) return clear;
    Database database;
    bool written = database.run(fmt::format("PRAGMA application_id = {}", application_id)) &&
                   database.run(fmt::format("PRAGMA user_version = {}", save_version)) &&
                   database.run("CREATE TABLE parts (name TEXT PRIMARY KEY, data BLOB NOT NULL)");
    for (const auto& [name, part] : parts.entries())
        written = written && database.run("INSERT INTO parts VALUES (?, ?)", name.text(), encode_value(part));
    if (!written) return Problem{file, 0, "the game's state is too large to save"};
    return write_file(file, database.bytes(), Durability::lasting);
}

Result<Value> read_save(const Path& file, std::string_view part) {
    Result<std::string> bytes = read_file(file);
    if (!bytes) return bytes.problem();
    const int version = version_of(*bytes);
    if (version <= 0) return Problem{file, 0, "this is not a Firsthand save"};
    if (version > save_version) return too_new(file, version);
    Database database(std::move(*bytes));
    const Statement row = database.run("SELECT data FROM parts WHERE name = ?", part);
    const void* data = row ? sqlite3_column_blob(row.get(), 0) : nullptr;
    const std::size_t size = data != nullptr ? sqlite3_column_bytes(row.get(), 0) : 0;
    std::optional<Value> value = decode_value({static_cast<const char*>(data), size});
    if (!value) return Problem{file, 0, "the save is damaged"};
    return std::move(*value);
}

}  // namespace firsthand
