#pragma once

#include "pipeline/markup/markup.hpp"
#include "support/toml.hpp"

namespace navbake::pipeline {

constexpr std::string_view kMarkupKeys[] = {"markup", "volume", "link"};

/// The table's `markup` files, `[[volume]]` and `[[link]]` sections. If it is an agent's table, `agent` is its name.
/// Throws `Exit::bad_settings`, naming the line.
[[nodiscard]] Markup read_markup(const toml::table& table, const std::string& agent = {});

}  // namespace navbake::pipeline
