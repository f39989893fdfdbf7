#pragma once
// The binary form of messages to workers and of the caches, written by cereal. A struct takes part through a
// function `serialize(archive, value)` in its namespace.

#include <cstdint>

#define CEREAL_SIZE_TYPE std::uint32_t
#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/tuple.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>
#include <filesystem>
#include <sstream>

#include "support/error.hpp"

namespace cereal {

template <class T>
concept Plain = std::is_aggregate_v<T> && std::is_class_v<T> && std::is_trivially_copyable_v<T>;

/// Structs and arrays of plain numbers are copied whole.
template <class Archive, Plain T>
void serialize(Archive& archive, T& value) {
    archive(binary_data(&value, sizeof value));
}

/// So are vectors of them, in one piece.
template <Plain T>
void save(BinaryOutputArchive& archive, const std::vector<T>& values) {
    archive(size_type(values.size()), binary_data(values.data(), values.size() * sizeof(T)));
}

template <Plain T>
void load(BinaryInputArchive& archive, std::vector<T>& values) {
    size_type count = 0;
    archive(count);
    values.resize(count);
    archive(binary_data(values.data(), values.size() * sizeof(T)));
}

inline void save(BinaryOutputArchive& archive, const std::filesystem::path& path) { archive(path.string()); }

inline void load(BinaryInputArchive& archive, std::filesystem::path& path) {
    std::string text;
    archive(text);
    path = text;
}

}  // namespace cereal

namespace navbake {

void serialize(auto& archive, Warning& warning) {
    bool has_position = warning.position.has_value();
    archive(warning.message, has_position);
    if (has_position) archive(warning.position ? *warning.position : warning.position.emplace());
}

[[nodiscard]] std::string to_bytes(const auto&... values) {
    std::ostringstream stream;
    cereal::BinaryOutputArchive archive(stream);
    archive(values...);
    return std::move(stream).str();
}

/// The reverse of `to_bytes`. Throws `std::runtime_error` if there are too few bytes.
void from_bytes(std::string bytes, auto&... values) {
    std::istringstream stream(std::move(bytes));
    cereal::BinaryInputArchive archive(stream);
    archive(values...);
}

}  // namespace navbake
