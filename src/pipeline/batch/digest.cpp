#include "pipeline/batch/digest.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <array>
#include <memory>

namespace navbake::pipeline {
namespace {

Digest digest_of_open_file(int file) {
    struct stat status {};
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) return {};

    std::array<char, 1 << 16> buffer;
    ssize_t count = read(file, buffer.data(), buffer.size());
    // Most assets and blobs fit in one read.
    if (count == status.st_size) return digest_of({buffer.data(), static_cast<std::size_t>(count)});

    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    if (!state) throw std::bad_alloc();
    XXH3_128bits_reset(state.get());
    for (; count > 0; count = read(file, buffer.data(), buffer.size())) {
        XXH3_128bits_update(state.get(), buffer.data(), count);
    }
    const XXH128_hash_t hash = XXH3_128bits_digest(state.get());
    return count < 0 ? Digest{} : Digest{hash.high64, hash.low64};
}

}  // namespace

std::string Digest::hex() const { return fmt::format("{:016x}{:016x}", high, low); }

Digest digest_of(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.high64, hash.low64};
}

Digest digest_of_file(const std::filesystem::path& path) {
    // Without O_NONBLOCK, opening a pipe would wait for a writer.
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return {};
    const Digest digest = digest_of_open_file(file);
    close(file);
    return digest;
}

}  // namespace navbake::pipeline
