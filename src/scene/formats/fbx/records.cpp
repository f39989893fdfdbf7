#include "scene/formats/fbx/records.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>

#include "scene/formats/tokenizer.hpp"
#include "scene/limits.hpp"
#include "scene/scene_graph.hpp"

namespace navbake::scene::fbx {
namespace {

std::string inflated(std::string_view bytes, std::size_t size) {
    // Deflate packs no tighter, so a false count is refused before its memory is taken.
    constexpr std::size_t kBestRatio = 1032;
    if (size > kBestRatio * bytes.size()) refuse("a compressed array is cut short");
    kFileBytes.check(size);
    std::string out(size, '\0');
    uLongf written = size;
    const int status = uncompress(reinterpret_cast<Bytef*>(out.data()), &written,
                                  reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    if (status != Z_OK || written != size) refuse("a compressed array is damaged");
    return out;
}

void decode(const BinaryArray& array, std::vector<double>& out) {
    if (array.count == 0) return;
    const Scalar scalar = array.type == 'd' || array.type == 'l' ? Scalar::f64
                          : array.type == 'f'                    ? Scalar::f32
                          : array.type == 'i'                    ? Scalar::i32
                                                                 : Scalar::u8;
    const std::size_t size = array.count * size_of(scalar);
    const std::string unpacked = array.is_deflated ? inflated(array.bytes, size) : std::string();
    const std::string_view bytes = array.is_deflated ? unpacked : array.bytes;
    if (bytes.size() < size) refuse("an array is cut short");
    for (std::size_t at = 0; at < size; at += size_of(scalar)) {
        out.push_back(array.type == 'l' ? static_cast<double>(load<std::int64_t>(&bytes[at]))
                                        : load(scalar, &bytes[at]));
    }
}

}  // namespace

const Record& Record::operator[](std::string_view key) const {
    static const Record kMissing;
    const auto found = std::ranges::find(children, key, &Record::name);
    return found == children.end() ? kMissing : *found;
}

std::string_view Record::text(std::size_t index) const {
    const auto* value = index < values.size() ? std::get_if<std::string_view>(&values[index]) : nullptr;
    return value != nullptr ? *value : std::string_view();
}

std::int64_t Record::integer(std::size_t index) const {
    const auto* value = index < values.size() ? std::get_if<std::int64_t>(&values[index]) : nullptr;
    if (value == nullptr) refuse(fmt::format("a record {} lacks a number", excerpt(name)));
    return *value;
}

double Record::number(std::size_t index) const {
    const auto* value = index < values.size() ? std::get_if<double>(&values[index]) : nullptr;
    return value != nullptr ? *value : static_cast<double>(integer(index));
}

std::vector<double> Record::numbers() const {
    std::vector<double> out;
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (const auto* binary = std::get_if<BinaryArray>(&values[index])) {
            decode(*binary, out);
        } else if (const auto* array = std::get_if<TextArray>(&values[index])) {
            append_numbers(array->numbers, ", \t\n", name, out);
        } else {
            out.push_back(number(index));
        }
    }
    return out;
}

}  // namespace navbake::scene::fbx
