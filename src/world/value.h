#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/hash.h"
#include "core/ids.h"
#include "core/math.h"

namespace firsthand {

// Plain data: what scripts, fields, pages and saves hand one another.
class Value {
public:
    struct Entry;
    using Table = std::vector<Entry>;  // In the order of the keys. A list has the keys 1, 2, 3...
    using Data = std::variant<std::monostate, bool, std::int64_t, double, std::string, dvec3, EntityId, Table>;

    Value();  // Nil.
    Value(bool truth);
    Value(std::int64_t integer);
    Value(int integer) : Value(std::int64_t{integer}) {}
    Value(double number);
    Value(std::string text);
    Value(std::string_view text);
    Value(const char* text);
    Value(const dvec3& vector);
    Value(EntityId entity);  // Nil for no entity.
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    // The entries may come in any order, but no key twice.
    [[nodiscard]] static Value table(Table entries);
    [[nodiscard]] static Value table();

    template <class T>
    [[nodiscard]] const T* as() const {
        return std::get_if<T>(&data_);
    }
    [[nodiscard]] const Data& data() const { return data_; }
    [[nodiscard]] bool is_nil() const { return data_.index() == 0; }
    [[nodiscard]] std::optional<double> number() const;  // Whole or not.
    [[nodiscard]] std::string_view text() const;         // Empty if it is not text.
    [[nodiscard]] EntityId entity() const;

    // Anything but a table reads as an empty one, and becomes one when it is written to. Nil is never stored.
    [[nodiscard]] std::span<const Entry> entries() const;
    [[nodiscard]] const Value& operator[](const Value& key) const;
    bool set(Value key, Value value);  // Returns whether that changed it.
    void append(Value value);

    // By kind, in the order of Data, and then by value.
    bool operator<(const Value& other) const;
    bool operator==(const Value& other) const;

private:
    Data data_;
};

struct Value::Entry {
    Value key;
    Value value;

    bool operator==(const Entry&) const = default;
};

// Tables nest no deeper than this, wherever they come from.
inline constexpr int deepest_value = 64;

// "a number", "text" and so on, for messages.
[[nodiscard]] std::string_view kind_of(const Value& value);

// As a player would read it: 3 and not 3.0, and nothing for nil.
[[nodiscard]] std::string to_text(const Value& value);

// With numbers in full.
[[nodiscard]] std::string to_json(const Value& value);

void hash_value(const Value& value, Hasher& hasher);

}  // namespace firsthand
