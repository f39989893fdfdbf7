#pragma once
// Reads the keys of one `[[section]]` of a settings file or an assembly.

#include <span>

#include "geometry/transform.hpp"
#include "support/error.hpp"
#include "support/toml.hpp"

namespace navbake::pipeline {

/// The tables of `[[name]]`. Throws `Exit::bad_settings` if the key holds anything else.
[[nodiscard]] std::vector<const toml::table*> sections_of(const toml::table& table, std::string_view name);

/// Its errors name the line and the section. A key that is absent gives an empty value.
struct Section {
    const toml::table& table;
    /// Such as `part "dock"`.
    std::string title;

    /// Blames the line of `key`, or the section's first if it has no such key.
    [[noreturn]] void fail(std::string_view key, std::string_view cause, Exit code = Exit::bad_settings) const;

    void check_keys(std::span<const std::string_view> valid) const;

    [[nodiscard]] std::string text(std::string_view key) const;
    /// One text, or a list of them.
    [[nodiscard]] std::vector<std::string> texts(std::string_view key) const;
    [[nodiscard]] bool is_on(std::string_view key) const;
    [[nodiscard]] Vec3 point(std::string_view key) const;
    /// Of the key `rotation`: degrees about each axis, or a quaternion.
    [[nodiscard]] Transform rotation() const;
};

}  // namespace navbake::pipeline
