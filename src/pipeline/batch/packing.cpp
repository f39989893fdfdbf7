#include "pipeline/batch/packing.hpp"

namespace navbake::pipeline {
namespace {

/// Change the digit with the layout of anything that is sealed.
constexpr std::string_view kMark = "navbake1";

}  // namespace

std::string sealed(std::string_view contents) {
    Packer packer{std::string(kMark)};
    packer.plain(digest_of(contents));
    packer.text(contents);
    return std::move(packer.bytes);
}

std::optional<std::string_view> next_sealed(std::string_view& bytes) {
    for (std::size_t at = bytes.find(kMark); at != std::string_view::npos; at = bytes.find(kMark, at + 1)) {
        Unpacker unpacker(bytes.substr(at + kMark.size()));
        const auto checksum = unpacker.plain<Digest>();
        const auto size = unpacker.plain<std::uint32_t>();
        const std::string_view contents = unpacker.rest().substr(0, size);
        if (contents.size() != size || digest_of(contents) != checksum) continue;
        bytes = unpacker.rest().substr(size);
        return contents;
    }
    return std::nullopt;
}

}  // namespace navbake::pipeline
