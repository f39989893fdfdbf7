#pragma once
// Settings written as TOML. Blobs hold this text, so its form is fixed here and does not come from toml++.

#include "pipeline/config/table.hpp"

namespace navbake::pipeline {

/// `key = value`. Numbers read back exactly.
struct Statement {
    std::string key, value;
};

/// What would give the setting its present value: nothing if it is unset, and one for each name if it goes by name.
[[nodiscard]] std::vector<Statement> statements_of(const Setting& setting, SettingFields fields);

/// Those of `own_setting_table`.
[[nodiscard]] std::vector<Statement> own_statements_of(const AgentSettings& agent);

/// The value of the first of those, or nothing.
[[nodiscard]] std::string value_text(const Setting& setting, const SettingFields& fields);

}  // namespace navbake::pipeline
