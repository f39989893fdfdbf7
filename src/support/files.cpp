#include "support/files.hpp"

#include <fmt/core.h>

#include <random>

#include "support/error.hpp"
#include "support/platform/files.hpp"
#include "support/text.hpp"

namespace navbake {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path) {
    std::string bytes;
    std::error_code no_size;
    if (const std::uintmax_t size = file_size(path, no_size); !no_size) bytes.reserve(size);
    const std::error_code failure = platform::read_blocks(path, [&](std::string_view block) { bytes += block; });
    if (failure == std::errc::is_a_directory)
        throw Error(Exit::bad_input, path.string() + ": is a folder; name a file");
    if (failure) throw Error(Exit::bad_input, fmt::format("{}: cannot read: {}", path.string(), failure.message()));
    return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
    // Renaming over a device, a pipe or a link would replace it.
    std::error_code absent;
    if (const fs::file_status status = fs::status(path, absent); exists(status) && !is_regular_file(status)) {
        return check_written(path, platform::write_bytes(path, bytes, platform::WriteMode::overwrite));
    }
    const fs::path target = !absent && is_symlink(path) ? canonical(path) : path;
    check_written(path, replace_file(target, bytes, target.string() + '.'));
}

std::error_code replace_file(const fs::path& target, std::string_view bytes, const std::string& draft_prefix) {
    // The name is random because process ids repeat among the machines and containers that share a folder.
    thread_local std::random_device random;
    const fs::path draft = fmt::format("{}{:08x}.tmp", draft_prefix, random());
    std::error_code failure = platform::write_bytes(draft, bytes, platform::WriteMode::create);
    if (!failure) rename(draft, target, failure);
    if (std::error_code ignored; failure && failure != std::errc::file_exists) remove(draft, ignored);
    return failure;
}

void check_written(const fs::path& path, std::error_code failure) {
    if (failure) throw Error(Exit::cannot_write, fmt::format("{}: cannot write: {}", path.string(), failure.message()));
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

}  // namespace navbake
