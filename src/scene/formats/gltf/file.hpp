#pragma once
// The JSON and the binary data of a glTF file. Assimp misreads quantized, compressed and instanced files, and tinygltf
// refuses meshopt's fallback buffers, so the accessors are read here and only the codecs come from libraries.

#include <map>
#include <nlohmann/json.hpp>

#include <span>
#include "scene/scene_graph.hpp"

namespace navbake::scene::gltf {

using Json = nlohmann::json;

/// The member `key`, or null. Null has no members and no items, so lookups can be chained.
[[nodiscard]] const Json& member(const Json& object, const char* key);
/// Refuses anything but a whole number from 0 to 2^32 - 1.
[[nodiscard]] std::size_t to_unsigned(const Json& value, std::string_view what);
/// `to_unsigned` of a member, which must be there unless it has a default.
[[nodiscard]] std::size_t unsigned_at(const Json& object, const char* key, std::optional<std::size_t> otherwise = {});
/// Empty if the member is no string.
[[nodiscard]] std::string text_at(const Json& object, const char* key);

/// Scales the integers of a `normalized` accessor to at most 1.
void normalize(const Json& component_type, std::span<double> values);

class GltfFile {
public:
    /// Refuses broken JSON, a broken GLB, and required extensions that may change the geometry and are not known.
    GltfFile(std::string bytes, std::filesystem::path folder);

    [[nodiscard]] const Json& root() const { return root_; }
    /// An item of a top-level array such as `meshes`.
    [[nodiscard]] const Json& item(const char* array, const Json& index) const;

    /// The bytes of a buffer view, decompressed. They live as long as the file.
    std::string_view view(const Json& index);
    /// An accessor's elements, each of `width` numbers, with sparse values and normalization applied.
    std::vector<double> numbers(const Json& index, std::size_t width);

    /// The buffer files read so far. One that no mesh needs is never opened.
    [[nodiscard]] const std::vector<std::filesystem::path>& side_files() const { return side_files_; }

private:
    std::string_view buffer(const Json& index);
    std::string_view slice(const Json& view);
    void read_elements(const Json& source, const Json& type, bool normalized, std::size_t width, std::size_t count,
                       std::vector<double>& out);

    std::string bytes_;
    std::filesystem::path folder_;
    Json root_;
    std::optional<std::string_view> binary_chunk_;
    std::map<const Json*, std::string> loaded_;
    std::vector<std::filesystem::path> side_files_;
};

}  // namespace navbake::scene::gltf
