#include <fmt/core.h>
#include <toml++/toml.h>

#include "pipeline/value.hpp"
#include "support/error.hpp"

namespace navbake::pipeline {
namespace {

/// The parser recurses once for each dot of a key, and would overflow the stack on thousands.
void refuse_deep_keys(std::string_view text, const std::filesystem::path& file) {
    int line = 1, dots = 0;
    for (const char c : text) {
        if (c == '\n') ++line;
        dots = c == '\n' || c == ',' ? 0 : c == '.' ? dots + 1 : dots;
        if (dots > 500) {
            throw Error(Exit::bad_settings, fmt::format("{}:{}: a key has hundreds of dots", file.string(), line));
        }
    }
}

/// Dates and times become nothing, which no setting takes.
Value converted(const toml::node& node) {
    Value value;
    if (const auto* table = node.as_table()) {
        value = Value::table();
        for (const auto& [key, member] : *table) value.add(key.str(), converted(member));
        std::stable_sort(value.items.begin(), value.items.end(),
                         [](const Value& a, const Value& b) { return a.line < b.line; });
    } else if (const auto* array = node.as_array()) {
        value = Value::list();
        for (const toml::node& item : *array) value.items.push_back(converted(item));
    } else if (const auto* text = node.as_string()) {
        value = text->get();
    } else if (const auto* integer = node.as_integer()) {
        value = integer->get();
    } else if (const auto* real = node.as_floating_point()) {
        value = real->get();
    } else if (const auto* boolean = node.as_boolean()) {
        value = boolean->get();
    }
    value.line = static_cast<int>(node.source().begin.line);
    return value;
}

std::string in_quotes(std::string_view text) {
    std::string result = "\"";
    for (const char c : text) {
        if (static_cast<unsigned char>(c) < 0x20 || c == 0x7F) {
            result += fmt::format("\\u{:04X}", static_cast<int>(c));
        } else {
            if (c == '"' || c == '\\') result += '\\';
            result += c;
        }
    }
    return result + '"';
}

}  // namespace

Value parse_toml(std::string_view text, const std::filesystem::path& file) {
    refuse_deep_keys(text, file);
    try {
        return converted(toml::parse(text));
    } catch (const toml::parse_error& error) {
        throw Error(Exit::bad_settings, fmt::format("{}:{}: not valid TOML: {}", file.string(),
                                                    error.source().begin.line, error.description()));
    }
}

std::string toml_text(const Value& value) {
    switch (value.kind) {
        case Value::Kind::nothing: return "a date or time";
        case Value::Kind::boolean: return value.number != 0 ? "true" : "false";
        case Value::Kind::number: return fmt::format("{}", value.number + 0.0);
        case Value::Kind::text: return in_quotes(value.text);
        case Value::Kind::list:
        case Value::Kind::table: break;
    }
    const bool is_table = value.kind == Value::Kind::table;
    std::string inside;
    for (const Value& item : value.items) {
        if (!inside.empty()) inside += ", ";
        if (is_table) inside += in_quotes(item.key) + " = ";
        inside += toml_text(item);
    }
    return fmt::format("{}{}{}", is_table ? '{' : '[', inside, is_table ? '}' : ']');
}

}  // namespace navbake::pipeline
