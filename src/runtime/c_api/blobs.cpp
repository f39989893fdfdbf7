// Opening a blob, and what it holds besides its layers.

#include <utility>

#include "runtime/c_api/handles.hpp"

using namespace navbake;
using namespace navbake::runtime;
using namespace navbake::runtime::c_api;

namespace {

navbake_blob* refuse(const char* cause, const char** error) {
    if (error != nullptr) *error = cause;
    return nullptr;
}

navbake_blob* open(MappedFile file, std::span<const std::byte> bytes, bool trusted, const char** error) {
    Blob blob;
    const OpenError result = blob.open(bytes, trusted ? Checks::trusted : Checks::all);
    if (result != OpenError::none) return refuse(describe(result), error);
    const auto opened = std::make_shared<navbake_blob>(navbake_blob{std::move(file), std::move(blob)});
    opened->self = opened;
    return opened.get();
}

/// The triangles of a part before those of its volumes.
std::size_t obstacle_count(const Blob& blob, const Part& part) {
    if (part.shape < 0) return 0;
    const Shape& shape = blob.shapes[part.shape];
    return shape.volumes.empty() ? shape.corners.size / 3 : shape.volumes.front().first_triangle;
}

}  // namespace

navbake_blob* navbake_open_file(const char* path, bool trusted, const char** error) {
    MappedFile file(path);
    const std::span<const std::byte> bytes = file.bytes();
    if (bytes.empty()) return refuse("the file is missing, empty or unreadable; check its path", error);
    return open(std::move(file), bytes, trusted, error);
}

navbake_blob* navbake_open_memory(const void* bytes, size_t size, bool trusted, const char** error) {
    return open({}, {static_cast<const std::byte*>(bytes), size}, trusted, error);
}

void navbake_close(navbake_blob* blob) {
    if (blob != nullptr) std::exchange(blob->self, nullptr).reset();
}

navbake_blob_info navbake_describe_blob(const navbake_blob* blob) {
    const Blob& own = blob->blob;
    return {.format_version = own.format_version,
            .up = navbake_axis(own.up),
            .settings = to_c(own.settings),
            .bytes = own.bytes.size(),
            .layer_count = own.layers.size(),
            .part_count = own.parts.size(),
            .note_count = own.notes.size()};
}

const navbake_layer* navbake_find_layer(const navbake_blob* blob, const char* name) {
    return name != nullptr ? to_c(blob->blob.find_layer(name)) : navbake_get_layer(blob, 0);
}

const navbake_layer* navbake_get_layer(const navbake_blob* blob, size_t index) {
    return index < blob->blob.layers.size() ? to_c(&blob->blob.layers[index]) : nullptr;
}

bool navbake_get_part(const navbake_blob* blob, size_t index, navbake_part* part) {
    if (index >= blob->blob.parts.size()) return false;
    const Part& own = blob->blob.parts[index];
    const Axis up = blob->blob.up;
    const auto image_of = [&](Vec3 axis) { return to_c(from_y_up(own.to_layer.direction(to_y_up(axis, up)), up)); };
    *part = {.name = to_c(own.name),
             .origin = to_c(from_y_up(own.to_layer.origin, up)),
             .axes = {image_of({1, 0, 0}), image_of({0, 1, 0}), image_of({0, 0, 1})},
             .triangle_count = obstacle_count(blob->blob, own)};
    return true;
}

bool navbake_get_triangle(const navbake_blob* blob, size_t part, size_t index, navbake_vec3 corners[3]) {
    const Blob& own = blob->blob;
    if (part >= own.parts.size() || index >= obstacle_count(own, own.parts[part])) return false;
    const Shape& shape = own.shapes[own.parts[part].shape];
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const auto [x, y, z] = shape.vertices[shape.corners[3 * index + corner]];
        corners[corner] = to_c(from_y_up(own.parts[part].to_layer(shape.origin + Vec3{x, y, z}), own.up));
    }
    return true;
}

bool navbake_get_note(const navbake_blob* blob, size_t index, navbake_note* note) {
    if (index >= blob->blob.notes.size()) return false;
    const Note& own = blob->blob.notes[index];
    *note = {to_c(own.text), to_c(from_y_up(own.position, blob->blob.up))};
    return true;
}
