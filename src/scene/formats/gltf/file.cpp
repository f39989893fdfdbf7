#include "scene/formats/gltf/file.hpp"

#include <fmt/core.h>

#include "scene/formats/gltf/codecs.hpp"
#include "scene/formats/scalars.hpp"
#include "scene/formats/tokenizer.hpp"
#include "scene/formats/uri.hpp"
#include "scene/limits.hpp"
#include "scene/stages.hpp"
#include "support/text.hpp"

namespace navbake::scene::gltf {
namespace {

/// Takes the chunk at the start of `rest`.
std::string_view take_chunk(std::string_view& rest) {
    if (rest.size() < 8 || load<std::uint32_t>(rest.data()) > rest.size() - 8)
        refuse("a chunk of the GLB is cut short");
    const std::string_view chunk = rest.substr(8, load<std::uint32_t>(rest.data()));
    rest.remove_prefix(8 + chunk.size());
    return chunk;
}

void check_extension(const std::string& name) {
    constexpr std::array kRead{"KHR_mesh_quantization", "EXT_meshopt_compression", "KHR_meshopt_compression",
                               "KHR_draco_mesh_compression", "EXT_mesh_gpu_instancing"};
    // Extensions are named after what they extend, and these leave the geometry alone.
    constexpr std::array kAppearanceOnly{"*_material*", "*_texture_*", "*_lights_*",   "*_technique*",
                                         "*_audio*",    "*_xmp*",      "*_animation_*"};
    if (std::find(kRead.begin(), kRead.end(), name) != kRead.end()) return;
    if (std::any_of(kAppearanceOnly.begin(), kAppearanceOnly.end(),
                    [&](auto glob) { return matches_glob(glob, name); }))
        return;
    refuse("the file requires the extension " + excerpt(name) + ", which is not supported", "export it without that");
}

Scalar scalar_of(const Json& type) {
    switch (to_unsigned(type, "componentType")) {
        case 5120: return Scalar::i8;
        case 5121: return Scalar::u8;
        case 5122: return Scalar::i16;
        case 5123: return Scalar::u16;
        case 5125: return Scalar::u32;
        case 5126: return Scalar::f32;
        default: refuse("an accessor has an unknown componentType");
    }
}

}  // namespace

const Json& member(const Json& object, const char* key) {
    static const Json kNull;
    const auto found = object.find(key);
    return found == object.end() ? kNull : *found;
}

std::size_t to_unsigned(const Json& value, std::string_view what) {
    const double number = value.is_number() ? value.get<double>() : -1;
    if (number < 0 || number > 0xFFFFFFFF || number != std::floor(number)) {
        refuse(fmt::format("a value for '{}' is missing, or is no whole number", what));
    }
    return static_cast<std::size_t>(number);
}

std::size_t unsigned_at(const Json& object, const char* key, std::optional<std::size_t> otherwise) {
    const Json& value = member(object, key);
    return value.is_null() && otherwise ? *otherwise : to_unsigned(value, key);
}

std::string text_at(const Json& object, const char* key) {
    const Json& value = member(object, key);
    return value.is_string() ? value.get<std::string>() : std::string();
}

void normalize(const Json& component_type, std::span<double> values) {
    const Scalar scalar = scalar_of(component_type);
    if (size_of(scalar) >= 4) return;
    const double one = std::array{127, 255, 32767, 65535}[static_cast<int>(scalar)];
    for (double& value : values) value = std::max(value / one, -1.0);
}

GltfFile::GltfFile(std::string bytes, std::filesystem::path folder) : folder_(std::move(folder)) {
    std::string text;
    if (bytes.starts_with("glTF")) {
        bytes_ = std::move(bytes);
        if (bytes_.size() < 20 || load<std::uint32_t>(&bytes_[8]) > bytes_.size()) refuse("the GLB is cut short");
        if (load<std::uint32_t>(&bytes_[4]) != 2) refuse("this is not glTF 2", "export it as glTF 2.0");
        std::string_view rest = std::string_view(bytes_).substr(12);
        text = take_chunk(rest);
        if (rest.size() >= 8 && rest.substr(4, 3) == "BIN") binary_chunk_ = take_chunk(rest);
    } else {
        text = std::move(bytes);
    }
    try {
        root_ = Json::parse(decode_text(std::move(text)));
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        const std::size_t start = cause.find(' ') + 1;
        refuse(fmt::format("the JSON is damaged or cut short ({})",
                           cause.substr(start, std::min<std::size_t>(cause.find(';') - start, 160))));
    }
    if (!text_at(member(root_, "asset"), "version").starts_with('2'))
        refuse("this is not glTF 2", "export it as glTF 2.0");
    for (const Json& name : member(root_, "extensionsRequired")) check_extension(name.get<std::string>());
}

const Json& GltfFile::item(const char* array, const Json& index) const {
    const Json& items = member(root_, array);
    const std::size_t at = to_unsigned(index, array);
    if (!items.is_array() || at >= items.size()) refuse(fmt::format("{}[{}] is used, but does not exist", array, at));
    return items[at];
}

std::string_view GltfFile::buffer(const Json& index) {
    const Json& entry = item("buffers", index);
    const bool is_chunk = !entry.contains("uri");
    if (is_chunk && (!binary_chunk_ || index != 0)) refuse("a buffer has no data");
    std::string name = "a buffer";
    if (!is_chunk) {
        if (const auto found = loaded_.find(&entry); found != loaded_.end()) return found->second;
        const std::string uri = text_at(entry, "uri");
        if (uri.starts_with("data:")) {
            loaded_[&entry] = decode_base64(std::string_view(uri).substr(uri.find(',') + 1));
        } else {
            loaded_[&entry] = read_asset(side_files_.emplace_back(locate(folder_, uri, "the buffer")));
            name = "the buffer " + side_files_.back().string();
        }
    }
    const std::string_view data = is_chunk ? *binary_chunk_ : loaded_[&entry];
    if (const std::size_t length = unsigned_at(entry, "byteLength"); data.size() < length) {
        refuse(fmt::format("{} is cut short: it has {} of {} bytes", name, data.size(), length));
    }
    return data;
}

std::string_view GltfFile::slice(const Json& view) {
    const std::string_view data = buffer(member(view, "buffer"));
    const std::size_t offset = unsigned_at(view, "byteOffset", 0), length = unsigned_at(view, "byteLength");
    if (offset + length > data.size()) refuse("a buffer view runs past the end of its buffer");
    return data.substr(offset, length);
}

std::string_view GltfFile::view(const Json& index) {
    const Json& entry = item("bufferViews", index);
    for (const char* extension : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        const Json& packed = member(member(entry, "extensions"), extension);
        if (packed.is_null()) continue;
        if (!loaded_.contains(&entry)) {
            loaded_[&entry] =
                decode_meshopt(slice(packed), unsigned_at(packed, "count"), unsigned_at(packed, "byteStride"),
                               text_at(packed, "mode"), text_at(packed, "filter"));
        }
        return loaded_[&entry];
    }
    return slice(entry);
}

void GltfFile::read_elements(const Json& source, const Json& type, bool normalized, std::size_t width,
                             std::size_t count, std::vector<double>& out) {
    const Json& index = member(source, "bufferView");
    const std::string_view data = view(index);
    const Scalar scalar = scalar_of(type);
    const std::size_t size = size_of(scalar), offset = unsigned_at(source, "byteOffset", 0);
    const std::size_t given_stride = unsigned_at(item("bufferViews", index), "byteStride", 0);
    const std::size_t stride = given_stride == 0 ? size * width : given_stride;
    if (stride < size * width) refuse("the elements of an accessor overlap");
    if (count > 0 && offset + (count - 1) * stride + size * width > data.size()) {
        refuse("an accessor runs past the end of its buffer view");
    }

    out.resize(count * width);
    for (std::size_t element = 0; element < count; ++element) {
        const char* at = data.data() + offset + element * stride;
        for (std::size_t i = 0; i < width; ++i) out[element * width + i] = load(scalar, at + i * size);
    }
    if (normalized) normalize(type, out);
}

std::vector<double> GltfFile::numbers(const Json& index, std::size_t width) {
    const Json& accessor = item("accessors", index);
    const std::string shape = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : fmt::format("VEC{}", width);
    if (text_at(accessor, "type") != shape)
        refuse(fmt::format("accessors[{}] should be a {}", to_unsigned(index, ""), shape));
    const std::size_t count = unsigned_at(accessor, "count");
    if (width == 1) kTriangles.check(count / 3);
    if (width > 1) kVertices.check(count);

    const Json &type = member(accessor, "componentType"), &sparse = member(accessor, "sparse");
    const bool normalized = member(accessor, "normalized") == true;
    std::vector<double> values;
    if (accessor.contains("bufferView")) {
        read_elements(accessor, type, normalized, width, count, values);
    } else {
        // Nothing in the file backs these zeros, so their count gets the tighter limit.
        Limit{kInstances.most, "elements in an accessor without data", "export it without sparse accessors"}.check(
            count);
        values.resize(count * width);
    }
    if (sparse.is_null()) return values;

    const std::size_t changes = unsigned_at(sparse, "count");
    if (changes > count) refuse("a sparse accessor has more values than elements");
    std::vector<double> positions, replacements;
    const Json& indices = member(sparse, "indices");
    read_elements(indices, member(indices, "componentType"), false, 1, changes, positions);
    read_elements(member(sparse, "values"), type, normalized, width, changes, replacements);
    for (std::size_t i = 0; i < changes; ++i) {
        if (!(positions[i] >= 0 && positions[i] < double(count))) refuse("a sparse index lies outside its accessor");
        std::copy_n(&replacements[i * width], width, &values[static_cast<std::size_t>(positions[i]) * width]);
    }
    return values;
}

}  // namespace navbake::scene::gltf
