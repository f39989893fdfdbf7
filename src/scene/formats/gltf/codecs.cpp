#include "scene/formats/gltf/codecs.hpp"

#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include <charconv>

#include "scene/formats/gltf/meshopt_v1.hpp"
#include "scene/formats/tokenizer.hpp"
#include "scene/isolation.hpp"
#include "scene/limits.hpp"
#include "scene/scene_graph.hpp"

namespace navbake::scene::gltf {

std::string decode_base64(std::string_view text) {
    static constexpr auto kValues = [] {
        constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<int, 256> values{};
        values.fill(-1);
        for (int i = 0; i < 64; ++i) values[static_cast<unsigned char>(kDigits[i])] = i;
        return values;
    }();
    std::string bytes;
    unsigned bits = 0, count = 0;
    for (const unsigned char digit : text.substr(0, text.find('='))) {
        if (digit <= ' ') continue;
        if (kValues[digit] < 0) refuse("an embedded buffer is not valid base64");
        bits = bits << 6 | kValues[digit];
        count += 6;
        if (count >= 8) bytes += static_cast<char>(bits >> (count -= 8));
    }
    return bytes;
}

std::string decode_meshopt(std::string_view bytes, std::size_t count, std::size_t stride, std::string_view mode,
                           std::string_view filter) {
    // The library asserts these rather than checking them.
    const bool is_index = stride == 2 || stride == 4;
    const bool fits_mode = mode == "ATTRIBUTES"  ? stride > 0 && stride <= 256 && stride % 4 == 0
                           : mode == "TRIANGLES" ? is_index && count % 3 == 0
                                                 : mode == "INDICES" && is_index;
    const bool fits_filter = filter == "OCTAHEDRAL"    ? stride == 4 || stride == 8
                             : filter == "QUATERNION"  ? stride == 8
                             : filter == "EXPONENTIAL" ? stride % 4 == 0
                                                       : filter.empty() || filter == "NONE";
    if (!fits_mode || !fits_filter) refuse("a meshopt buffer has a mode, filter or stride that does not fit");
    // No codec of the library packs tighter, so a false count is refused before its memory is taken.
    if (count * stride > 2048 * bytes.size()) refuse("a meshopt buffer is cut short");
    kFileBytes.check(count * stride);

    std::string out(count * stride, '\0');
    auto* decode = &meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES") decode = &meshopt_decodeIndexBuffer;
    if (mode == "INDICES") decode = &meshopt_decodeIndexSequence;
    if (mode == "ATTRIBUTES" && is_meshopt_v1(bytes)) {
        decode_meshopt_v1(bytes, stride, out);
    } else if (decode(out.data(), count, stride, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()) !=
               0) {
        refuse("a meshopt buffer is damaged, or newer than KHR_meshopt_compression");
    }
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(out.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(out.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(out.data(), count, stride);
    return out;
}

/// Gives the floats that the library gives on x86-64. Its build for ARM64 fuses the multiplication and the addition.
static void dequantize(const draco::PointAttribute& attribute, std::span<double> numbers) {
    draco::AttributeQuantizationTransform grid;
    if (!grid.InitFromAttribute(attribute)) return;
    const float step = grid.range() / static_cast<float>((1U << grid.quantization_bits()) - 1);
    const std::vector<float>& lowest = grid.min_values();
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = static_cast<float>(numbers[i]) * step + lowest[i % lowest.size()];
}

static DracoMesh run_draco(const std::string& bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    draco::Decoder decoder;
    decoder.SetSkipAttributeTransform(draco::GeometryAttribute::POSITION);
    decoder.SetSkipAttributeTransform(draco::GeometryAttribute::GENERIC);
    const auto decoded = decoder.DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) refuse("a Draco mesh is damaged: " + excerpt(decoded.status().error_msg_string()));
    draco::Mesh& mesh = *decoded.value();
    kTriangles.check(mesh.num_faces());
    kVertices.check(mesh.num_points());

    DracoMesh result;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face)) result.indices.push_back(corner.value());
    }
    for (int index = 0; index < mesh.num_attributes(); ++index) {
        draco::PointAttribute& attribute = *mesh.attribute(index);
        // The accessor decides this, and encoders differ in whether they repeat it.
        attribute.set_normalized(false);
        const auto width = static_cast<std::size_t>(attribute.num_components());
        std::vector<double>& numbers = result.attributes[attribute.unique_id()];
        numbers.resize(width * mesh.num_points());
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
            if (!attribute.ConvertValue(attribute.mapped_index(point), numbers.data() + width * point.value())) {
                refuse("a Draco mesh is damaged");
            }
        }
        dequantize(attribute, numbers);
    }
    return result;
}

void serialize(auto& archive, DracoMesh& mesh) { archive(mesh.indices, mesh.attributes); }

DracoMesh decode_draco(std::string_view bytes) {
    constexpr std::size_t kCompressionRatio = 10;
    return read_isolated<run_draco>(kCompressionRatio * bytes.size(), std::string(bytes));
}

}  // namespace navbake::scene::gltf
