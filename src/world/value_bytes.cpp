#include "world/value_bytes.h"

#include <bit>

#include "core/function_ref.h"

namespace firsthand {
namespace {

static_assert(std::endian::native == std::endian::little);

enum class Tag : std::uint8_t { nil, boolean, integer, number, text, vector, entity, table };

void write(const Value& value, std::string& bytes) {
    const auto put = [&](Tag tag, const auto& payload) { (bytes += static_cast<char>(tag)) += bytes_of(payload); };
    const auto writer = Overloaded{
        [&](std::monostate) { bytes += static_cast<char>(Tag::nil); },
        [&](bool truth) { put(Tag::boolean, truth); },
        [&](std::int64_t integer) { put(Tag::integer, integer); },
        [&](double number) { put(Tag::number, number); },
        [&](const dvec3& vector) { put(Tag::vector, vector); },
        [&](const EntityId& entity) { put(Tag::entity, entity.serial); },
        [&](const std::string& text) {
            put(Tag::text, static_cast<std::uint32_t>(text.size()));
            bytes += text;
        },
        [&](const Value::Table& table) {
            put(Tag::table, static_cast<std::uint32_t>(table.size()));
            for (const auto& [key, inner] : table) {
                write(key, bytes);
                write(inner, bytes);
            }
        },
    };
    std::visit(writer, value.data());
}

struct Reader {
    std::string_view rest;
    bool failed = false;

    std::string_view take(std::size_t count) {
        failed = failed || count > rest.size();
        return failed ? "" : std::exchange(rest, rest.substr(count)).substr(0, count);
    }

    template <class T>
    T take() {
        T value{};
        take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
        return value;
    }

    Value read_table(int depth) {
        constexpr int deepest = 2 * deepest_value;  // A save wraps scripts' tables in its own.
        failed = failed || depth > deepest;
        Value::Table table;
        for (auto count = take<std::uint32_t>(); count > 0 && !failed; --count) {
            Value key = read(depth + 1);
            failed = failed || (!table.empty() && !(table.back().key < key));
            table.push_back({std::move(key), read(depth + 1)});
        }
        return failed ? Value() : Value::table(std::move(table));
    }

    Value read(int depth) {
        switch (take<Tag>()) {
            case Tag::nil: return {};
            case Tag::boolean: return take<std::uint8_t>() != 0;
            case Tag::integer: return take<std::int64_t>();
            case Tag::number: return take<double>();
            case Tag::text: return take(take<std::uint32_t>());
            case Tag::vector: return take<dvec3>();
            case Tag::entity: return EntityId{no_index, take<std::uint32_t>()};
            case Tag::table: return read_table(depth);
        }
        failed = true;
        return {};
    }
};

}  // namespace

std::string encode_value(const Value& value) {
    std::string bytes;
    write(value, bytes);
    return with_checksum(std::move(bytes));
}

std::optional<Value> decode_value(std::string_view bytes) {
    const std::optional<std::string_view> checked = without_checksum(bytes);
    if (!checked) return std::nullopt;
    Reader reader{*checked};
    Value value = reader.read(0);
    return reader.failed || !reader.rest.empty() ? std::nullopt : std::optional(std::move(value));
}

}  // namespace firsthand
