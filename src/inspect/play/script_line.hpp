#pragma once

#include <nlohmann/json.hpp>

#include "geometry/transform.hpp"
#include "support/error.hpp"
#include "support/json.hpp"

namespace navbake::inspect {

/// Fails the line that is being played.
[[noreturn]] inline void fail_line(const std::string& cause) { throw Error(Exit::bad_input, cause); }

/// One line of a script: a JSON object. Each member throws an `Error` that names the key and what it takes.
class ScriptLine {
public:
    explicit ScriptLine(std::string_view text);

    /// Refuses every key but these and `op`.
    void allow(std::initializer_list<std::string_view> keys) const;

    [[nodiscard]] bool has(const char* key) const { return object_.contains(key); }
    /// A whole number stands for its digits.
    [[nodiscard]] std::string text(const char* key) const;
    /// A list of at least one.
    [[nodiscard]] std::vector<std::string> texts(const char* key) const;
    [[nodiscard]] bool is_on(const char* key) const;
    /// Not below zero.
    [[nodiscard]] double length(const char* key) const;
    [[nodiscard]] double number(const char* key, double least, double most) const;
    [[nodiscard]] int whole_number(const char* key, int least, int most) const;
    [[nodiscard]] Vec3 point(const char* key) const;
    [[nodiscard]] std::vector<Vec3> points(const char* key) const;
    /// `position` and `rotation`, each from `otherwise` if it is left out.
    [[nodiscard]] Transform pose(Transform otherwise) const;
    /// The object under a key.
    [[nodiscard]] ScriptLine member(const char* key) const;

    [[noreturn]] void refuse(const char* key, std::string_view wanted) const;

private:
    ScriptLine() = default;
    [[nodiscard]] const Json& value(const char* key) const;

    Json object_;
};

}  // namespace navbake::inspect
