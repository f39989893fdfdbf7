#include "inspect/view/payload.hpp"

#include <zlib.h>

#include <nlohmann/json.hpp>

#include "inspect/bytes.hpp"

namespace navbake::inspect {
namespace {

std::string deflated(std::string_view bytes) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    const int status = compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                                 reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), 3);
    if (status != Z_OK) throw std::bad_alloc();
    packed.resize(size);
    return packed;
}

/// Without padding, which browsers do not need.
std::string base64(std::string_view bytes) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    std::uint32_t bits = 0;
    int count = 0;
    for (const char byte : bytes) {
        bits = bits << 8 | std::uint8_t(byte);
        for (count += 8; count >= 6; count -= 6) text += kDigits[bits >> (count - 6) & 63];
    }
    if (count > 0) text += kDigits[bits << (6 - count) & 63];
    return text;
}

}  // namespace

void PageMesh::add(std::span<const Vec3> corners, RegionId owner) {
    constexpr std::size_t kLookBack = 16;
    for (const Vec3& corner : corners) {
        std::size_t index = points.size() - std::min(points.size(), kLookBack);
        while (index < points.size() && (owners[index] != owner || points[index] != corner)) ++index;
        if (index == points.size()) {
            points.push_back(corner);
            owners.push_back(owner);
        }
        indices.push_back(index);
    }
}

Json Payload::next_array(const char* kind, std::size_t count) const {
    return {{"array", kind}, {"start", buffer_.size()}, {"count", count}};
}

Json Payload::add(std::span<const float> numbers) {
    Json array = next_array("floats", numbers.size());
    for (const float number : numbers) append_bytes(buffer_, number);
    return array;
}

Json Payload::add(std::span<const std::uint32_t> numbers) {
    Json array = next_array("steps", numbers.size());
    // Delta coding: differences repeat where the numbers do not, so they compress far better.
    std::uint32_t previous = 0;
    for (const std::uint32_t number : numbers) append_bytes(buffer_, number - std::exchange(previous, number));
    return array;
}

Json Payload::add(std::span<const Vec3> points) {
    Json array = next_array("floats", 3 * points.size());
    for (const Vec3& point : points) append_bytes(buffer_, to_floats(local(point)));
    return array;
}

Json Payload::add(const PageMesh& mesh) {
    return {{"points", add(mesh.points)}, {"owners", add(mesh.owners)}, {"indices", add(mesh.indices)}};
}

Json Payload::add(std::span<const std::byte> bytes) {
    Json array = next_array("bytes", bytes.size());
    buffer_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    // The other arrays must be aligned.
    buffer_.resize((buffer_.size() + 3) / 4 * 4);
    return array;
}

std::string Payload::json(const Json& scene) const {
    std::string text = json_text({{"scene", scene}, {"size", buffer_.size()}, {"packed", base64(deflated(buffer_))}});
    // Only a `<` can end the script element, and in JSON one is always inside a string.
    for (std::size_t at = 0; (at = text.find('<', at)) != std::string::npos;) text.replace(at, 1, "\\u003c");
    return text;
}

}  // namespace navbake::inspect
