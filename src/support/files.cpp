#include "support/files.hpp"

#include <fmt/core.h>

#include <array>
#include <list>
#include <mutex>
#include <random>
#include <set>

#include "support/error.hpp"
#include "support/platform/files.hpp"
#include "support/text.hpp"

namespace navbake {

namespace fs = std::filesystem;

namespace {

struct ReadLog {
    std::mutex mutex;
    std::set<fs::path> paths;
};

ReadLog& read_log() {
    static ReadLog log;
    return log;
}

/// A file that is removed unless it has been renamed.
class Draft {
public:
    Draft(fs::path target, const std::string& prefix) : target_(std::move(target)) {
        // The name is random because process ids repeat among the machines and containers that share a folder.
        thread_local std::random_device random;
        path_ = fmt::format("{}{:08x}.tmp", prefix, random());
    }
    ~Draft() {
        if (std::error_code ignored; is_ours_) remove(path_, ignored);
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    [[nodiscard]] const fs::path& target() const { return target_; }

    [[nodiscard]] std::error_code write(std::string_view bytes, Durability durability) {
        using platform::WriteMode;
        const WriteMode mode = durability == Durability::synced ? WriteMode::create_synced : WriteMode::create;
        const std::error_code failure = platform::write_bytes(path_, bytes, mode);
        is_ours_ = failure != std::errc::file_exists;
        return failure;
    }

    [[nodiscard]] std::error_code commit() {
        std::error_code failure;
        rename(path_, target_, failure);
        is_ours_ = static_cast<bool>(failure);
        return failure;
    }

private:
    fs::path target_, path_;
    bool is_ours_ = false;
};

}  // namespace

std::string read_file(const fs::path& path) {
    std::string bytes;
    std::error_code no_size;
    if (const std::uintmax_t size = file_size(path, no_size); !no_size) bytes.reserve(size);
    const std::error_code failure = platform::read_blocks(path, [&](std::string_view block) { bytes += block; });
    if (failure == std::errc::is_a_directory)
        throw Error(Exit::bad_input, path.string() + ": is a folder; name a file");
    if (failure) throw Error(Exit::bad_input, fmt::format("{}: cannot read: {}", path.string(), failure.message()));
    const std::lock_guard lock(read_log().mutex);
    read_log().paths.insert(path);
    return bytes;
}

std::vector<fs::path> files_read() {
    const std::lock_guard lock(read_log().mutex);
    return {read_log().paths.begin(), read_log().paths.end()};
}

bool is_stream(const fs::path& path) {
    std::error_code absent;
    const fs::path folder = path.parent_path();
    return is_other(path, absent) || ((folder == "/dev" || folder == "/dev/fd") && is_symlink(path, absent));
}

void write_files(std::span<const FileContents> files) {
    std::list<Draft> drafts;
    for (const auto& [path, bytes] : files) {
        std::error_code absent;
        if (is_stream(path) || is_directory(path, absent)) {
            check_written(path, platform::write_bytes(path, bytes, platform::WriteMode::append));
            continue;
        }
        // Renaming over a link would replace it.
        const fs::path target = !absent && is_symlink(path) ? canonical(path) : path;
        check_written(path, drafts.emplace_back(target, target.string() + '.').write(bytes, Durability::synced));
    }
    for (Draft& draft : drafts) check_written(draft.target(), draft.commit());
}

void write_file(const fs::path& path, std::string_view bytes) { write_files(std::array{FileContents{path, bytes}}); }

std::error_code replace_file(const fs::path& target, std::string_view bytes, const std::string& draft_prefix,
                             Durability durability) {
    Draft draft(target, draft_prefix);
    const std::error_code failure = draft.write(bytes, durability);
    return failure ? failure : draft.commit();
}

void check_written(const fs::path& path, std::error_code failure) {
    if (failure) throw Error(Exit::cannot_write, fmt::format("{}: cannot write: {}", path.string(), failure.message()));
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

}  // namespace navbake
