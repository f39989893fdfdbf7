#pragma once
// The encodings that glTF data comes in. Each function refuses damaged data.

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace navbake::scene::gltf {

[[nodiscard]] std::string decode_base64(std::string_view text);

/// `mode` and `filter` are spelled as in EXT_meshopt_compression.
[[nodiscard]] std::string decode_meshopt(std::string_view bytes, std::size_t count, std::size_t stride,
                                         std::string_view mode, std::string_view filter);

struct DracoMesh {
    std::vector<double> indices;
    /// The numbers of each attribute, by its id.
    std::map<std::size_t, std::vector<double>> attributes;
};

/// Draco trusts the sizes in its input, so it runs in a worker process.
[[nodiscard]] DracoMesh decode_draco(std::string_view bytes);

}  // namespace navbake::scene::gltf
