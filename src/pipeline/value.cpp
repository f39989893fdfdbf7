#include "pipeline/value.hpp"

#include <numeric>

#include "support/numbers.hpp"
#include "support/text.hpp"

namespace navbake::pipeline {
namespace {

/// Levenshtein's distance, one row at a time.
std::size_t edits_between(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

Value::Value(Vec3 point) : kind(Kind::list), items{point.x, point.y, point.z} {}

Value Value::list(std::vector<Value> values) {
    Value result;
    result.kind = Kind::list;
    result.items = std::move(values);
    return result;
}

Value Value::table(std::initializer_list<std::pair<std::string_view, Value>> members) {
    Value result;
    result.kind = Kind::table;
    for (const auto& [name, member] : members) result.add(name, member);
    return result;
}

void Value::add(std::string_view name, Value member) {
    member.key = name;
    items.push_back(std::move(member));
}

const Value* Value::find(std::string_view name) const {
    for (const Value& member : items) {
        if (member.key == name) return &member;
    }
    return nullptr;
}

const Value& Value::operator[](std::string_view name) const {
    static const Value nothing;
    const Value* member = find(name);
    return member != nullptr ? *member : nothing;
}

std::optional<std::vector<double>> numbers_of(const Value& value) {
    if (value.kind == Value::Kind::text) return parse_numbers(value.text);
    if (value.kind != Value::Kind::list) return std::nullopt;
    std::vector<double> numbers;
    for (const Value& item : value.items) {
        if (item.kind != Value::Kind::number || !std::isfinite(item.number)) return std::nullopt;
        numbers.push_back(item.number);
    }
    return numbers;
}

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates) {
    const std::string lower = lower_case(word);
    return *std::min_element(candidates.begin(), candidates.end(), [&](std::string_view a, std::string_view b) {
        return edits_between(lower, a) < edits_between(lower, b);
    });
}

}  // namespace navbake::pipeline
