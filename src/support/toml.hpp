#pragma once
// What navbake's readers of TOML need beyond toml++. Include it from sources only: toml++ is slow to compile.

#include <toml++/toml.h>

#include <filesystem>

namespace navbake {

/// Parses text from `read_text`. Throws `Exit::bad_settings`, naming `file` and the line.
[[nodiscard]] toml::table parse_toml(std::string_view text, const std::filesystem::path& file);

/// `file:line`, for a node from `parse_toml`. A copy of a node has none.
[[nodiscard]] std::string location_of(const toml::node& node);

/// In the order of the file, where toml++ goes by key.
[[nodiscard]] std::vector<std::pair<std::string, const toml::node*>> members_of(const toml::table& table);

/// The items of an array, or else the one value.
[[nodiscard]] std::vector<const toml::node*> items_of(const toml::node& node);

/// Whether it is an array that holds nothing but tables, as `[[name]]` makes.
[[nodiscard]] bool holds_tables(const toml::node& node);

/// The finite numbers of an array, or of a string such as `1,0,-2`. Nothing if it holds anything else.
[[nodiscard]] std::optional<std::vector<double>> numbers_of(const toml::node& node);

/// The value on one line, for a message.
[[nodiscard]] std::string toml_text(const toml::node& node);

}  // namespace navbake
