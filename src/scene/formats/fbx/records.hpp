// The syntax of FBX: a tree of named records with values, written as text or in binary.
// Assimp holds coordinates in floats and ignores inherit types, and Debian 12 has no other reader of the format.
#pragma once

#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

#include "scene/formats/scalars.hpp"

namespace navbake::scene::fbx {

// Arrays are decoded on demand, since most of a file is normals, textures and animation.

struct TextArray {
    std::string_view numbers;
};

struct BinaryArray {
    /// As in the file: `d`, `f`, `l`, `i`, or another letter for bytes.
    char type = 0;
    std::uint32_t count = 0;
    bool is_deflated = false;
    std::string_view bytes;
};

using Value = std::variant<std::int64_t, double, std::string_view, TextArray, BinaryArray>;

/// Refers to the bytes that it was parsed from.
struct Record {
    std::string_view name;
    std::vector<Value> values;
    std::vector<Record> children;

    /// The first child called `key`, or an empty record.
    [[nodiscard]] const Record& operator[](std::string_view key) const;

    /// Empty if the value is missing or is no text.
    [[nodiscard]] std::string_view text(std::size_t index) const;

    // These refuse a value that is missing or of another type.
    [[nodiscard]] std::int64_t integer(std::size_t index) const;
    [[nodiscard]] double number(std::size_t index) const;
    /// All values, with arrays decoded.
    [[nodiscard]] std::vector<double> numbers() const;
};

[[nodiscard]] bool is_binary(std::string_view bytes);

// Both return a record without a name that holds those of the file, and refuse broken syntax.
[[nodiscard]] Record parse_binary(std::string_view bytes);
[[nodiscard]] Record parse_text(std::string_view text);

}  // namespace navbake::scene::fbx
