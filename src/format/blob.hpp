#pragma once

#include <optional>

#include "format/layer.hpp"

namespace navbake::format {

enum class OpenError : std::uint8_t {
    none,
    not_a_blob,
    misaligned,
    cut_short,
    wrong_checksum,
    newer_format,
    malformed
};

/// The cause and the mend, in words.
[[nodiscard]] NAVBAKE_API const char* describe(OpenError error);

enum class Checks : std::uint8_t {
    /// The checksum, the structure and every index. No query on a blob that passes can leave its bytes.
    all,
    /// The header alone, so that a mapped file pages in as it is used. For blobs that have passed `all` before.
    trusted,
};

struct NAVBAKE_API Part {
    std::string_view name;
    /// An index into `Blob::shapes`, or -1.
    int shape = -1;
    Transform to_layer;
};

struct Volume {
    std::uint32_t first_triangle;
    std::int32_t area;
};

/// The collision triangles of a part.
struct Shape {
    Vec3 origin;
    std::span<const std::array<float, 3>> vertices;
    Numbers corners, areas;
    std::span<const Volume> volumes;
    Numbers object_starts;
    bool hollow = false;
};

struct Note {
    std::string_view text;
    /// In layer space.
    Vec3 position;
};

/// A view of a blob's bytes, which must outlive it. Opening allocates a little for each frame, and nothing for regions.
struct NAVBAKE_API Blob {
    std::span<const std::byte> bytes;
    std::uint32_t format_version = 0;
    Axis up = Axis::y;
    /// TOML.
    std::string_view settings;
    std::vector<Area> areas;
    std::vector<Layer> layers;
    std::vector<Part> parts;
    std::vector<Shape> shapes;
    std::vector<Note> notes;
    std::vector<AreaVolume> volumes;

    /// `source` must be aligned to 8 bytes. After an error the blob has no layers.
    [[nodiscard]] OpenError open(std::span<const std::byte> source, Checks checks = Checks::all);

    /// Null if there is no such layer.
    [[nodiscard]] const Layer* find_layer(std::string_view name) const;
};

}  // namespace navbake::format
