#include "support/digest.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <memory>

#include "support/platform/files.hpp"

namespace navbake {
namespace {

Digest to_digest(XXH128_hash_t hash) { return {.high = hash.high64, .low = hash.low64}; }

}  // namespace

std::string Digest::hex() const { return fmt::format("{:016x}{:016x}", high, low); }

Digest digest_of(std::string_view bytes) { return to_digest(XXH3_128bits(bytes.data(), bytes.size())); }

Digest digest_of_file(const std::filesystem::path& path) {
    if (std::error_code absent; !is_regular_file(path, absent)) return {};
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    if (!state) throw std::bad_alloc();
    XXH3_128bits_reset(state.get());
    const auto add = [&](std::string_view block) { XXH3_128bits_update(state.get(), block.data(), block.size()); };
    return platform::read_blocks(path, add) ? Digest{} : to_digest(XXH3_128bits_digest(state.get()));
}

}  // namespace navbake
