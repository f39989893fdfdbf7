#pragma once
// TOML and JSON as one plain tree, so that each of their libraries is compiled in one file only.

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "geometry/vec.hpp"

namespace navbake::pipeline {

struct Value {
    enum class Kind { nothing, boolean, number, text, list, table };

    Kind kind = Kind::nothing;
    /// One or zero for a boolean.
    double number = 0;
    std::string text;
    /// The items of a list, or the members of a table, in order.
    std::vector<Value> items;
    /// Its name, if it is a member of a table.
    std::string key;
    /// Where it stands in a TOML file, from 1.
    int line = 0;

    Value() = default;
    template <class Number>
    requires std::is_arithmetic_v<Number> Value(Number value)
        : kind(std::is_same_v<Number, bool> ? Kind::boolean : Kind::number), number(static_cast<double>(value)) {}
    Value(std::string value) : kind(Kind::text), text(std::move(value)) {}
    Value(const char* value) : Value(std::string(value)) {}
    /// A list of three numbers.
    Value(Vec3 point);

    static Value list(std::vector<Value> values = {});
    static Value table(std::initializer_list<std::pair<std::string_view, Value>> members = {});

    /// Appends a member to a table.
    void add(std::string_view name, Value member);
    /// The member of that name, or null.
    [[nodiscard]] const Value* find(std::string_view name) const;
    /// The member of that name, or nothing.
    const Value& operator[](std::string_view name) const;
};

/// The finite numbers of a list, or of a text such as `1,0,-2`. Nothing if it holds anything else.
[[nodiscard]] std::optional<std::vector<double>> numbers_of(const Value& value);

/// Parses text that `decode_text` has cleaned. Throws `Exit::bad_settings`, naming `file` and the line.
[[nodiscard]] Value parse_toml(std::string_view text, const std::filesystem::path& file);
/// What stands after the `=` in TOML. Numbers read back exactly.
[[nodiscard]] std::string toml_text(const Value& value);

/// Throws `Exit::bad_input`.
[[nodiscard]] Value parse_json(std::string_view text);
/// Without a final newline; on one line unless `indented`. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_text(const Value& value, bool indented = false);

/// The candidate that is the fewest edits away from `word`.
[[nodiscard]] std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace navbake::pipeline
