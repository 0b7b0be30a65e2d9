#include "world/value.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/function_ref.h"

namespace firsthand {
namespace {

bool is_list(const Value::Table& table) {
    return table.empty() || (table.front().key == 1 && table.back().key == static_cast<std::int64_t>(table.size()));
}

std::string table_json(const Value::Table& table) {
    const bool list = is_list(table);
    std::string json;
    for (const auto& [key, value] : table) {
        if (!json.empty()) json += ',';
        if (!list) (json += to_json(to_text(key))) += ':';
        json += to_json(value);
    }
    return list ? fmt::format("[{}]", json) : fmt::format("{{{}}}", json);
}

}  // namespace

Value::Value() = default;
Value::Value(bool truth) : data_(truth) {}
Value::Value(std::int64_t integer) : data_(integer) {}
Value::Value(double number) : data_(number) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(std::string_view text) : data_(std::string(text)) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(const dvec3& vector) : data_(vector) {}
Value::Value(EntityId entity) : data_(entity ? Data(entity) : Data()) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value Value::table(Table entries) {
    std::erase_if(entries, [](const Entry& entry) { return entry.value.is_nil(); });
    std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return a.key < b.key; });
    Value value;
    value.data_ = std::move(entries);
    return value;
}

Value Value::table() {
    return table({});
}

std::optional<double> Value::number() const {
    if (const auto* integer = as<std::int64_t>()) return static_cast<double>(*integer);
    return as<double>() != nullptr ? std::optional(*as<double>()) : std::nullopt;
}

std::string_view Value::text() const {
    return as<std::string>() != nullptr ? std::string_view(*as<std::string>()) : "";
}

EntityId Value::entity() const {
    return as<EntityId>() != nullptr ? *as<EntityId>() : EntityId{};
}

std::span<const Value::Entry> Value::entries() const {
    return as<Table>() != nullptr ? std::span<const Entry>(*as<Table>()) : std::span<const Entry>();
}

const Value& Value::operator[](const Value& key) const {
    static const Value nil;
    const std::span<const Entry> all = entries();
    const auto found = std::ranges::lower_bound(all, key, std::less(), &Entry::key);
    return found != all.end() && found->key == key ? found->value : nil;
}

bool Value::set(Value key, Value value) {
    if ((*this)[key] == value) return false;
    Table& all = as<Table>() != nullptr ? std::get<Table>(data_) : data_.emplace<Table>();
    const auto place = std::ranges::lower_bound(all, key, std::less(), &Entry::key);
    if (value.is_nil()) {
        all.erase(place);
    } else if (place != all.end() && place->key == key) {
        place->value = std::move(value);
    } else {
        all.insert(place, {std::move(key), std::move(value)});
    }
    return true;
}

void Value::append(Value value) {
    set(static_cast<std::int64_t>(entries().size()) + 1, std::move(value));
}

bool Value::operator<(const Value& other) const {
    if (data_.index() != other.data_.index()) return data_.index() < other.data_.index();
    const auto less = Overloaded{
        [](const Table&) { return false; },  // Neither these nor vectors are keys.
        [](const dvec3&) { return false; },
        [&](const EntityId& entity) { return entity.serial < other.entity().serial; },
        [&]<class T>(const T& plain) { return plain < *other.as<T>(); },
    };
    return std::visit(less, data_);
}

bool Value::operator==(const Value& other) const = default;

std::string_view kind_of(const Value& value) {
    constexpr std::array kinds{"nil",  "true or false", "a number",  "a number",
                               "text", "a vector",      "an entity", "a table"};
    return kinds[value.data().index()];
}

std::string to_text(const Value& value) {
    const auto text = Overloaded{
        [](std::monostate) { return std::string(); },
        [](double number) { return fmt::format("{:.14g}", number); },
        [](const dvec3& v) { return fmt::format("{:.7g} {:.7g} {:.7g}", v.x, v.y, v.z); },
        [](const EntityId& entity) { return fmt::format("entity {}", entity.serial); },
        [](const Value::Table& table) { return table_json(table); },
        [](const auto& plain) { return fmt::format("{}", plain); },
    };
    return std::visit(text, value.data());
}

std::string to_json(const Value& value) {
    using Json = nlohmann::json;
    const auto json = Overloaded{
        [](std::monostate) { return std::string("null"); },
        [](double number) { return std::isfinite(number) ? fmt::format("{}", number) : "null"; },
        [](const std::string& text) { return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace); },
        [](const dvec3& v) { return fmt::format("[{},{},{}]", to_json(v.x), to_json(v.y), to_json(v.z)); },
        [&](const EntityId&) { return to_json(to_text(value)); },
        [&](const auto&) { return to_text(value); },
    };
    return std::visit(json, value.data());
}

void hash_value(const Value& value, Hasher& hasher) {
    const auto add = Overloaded{
        [&](std::monostate) { hasher.add_text(""); },
        [&](const std::string& text) { hasher.add_text(text); },
        [&](const EntityId& entity) { hasher.add(entity.serial); },
        [&](const Value::Table& table) {
            hasher.add(table.size());
            for (const auto& [key, inner] : table) {
                hash_value(key, hasher);
                hash_value(inner, hasher);
            }
        },
        [&](const auto& plain) { hasher.add(plain); },
    };
    std::visit(add, value.data());
}

}  // namespace firsthand
