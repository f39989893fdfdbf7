#include "pipeline/batch/shared_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/random.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "support/error.hpp"
#include "support/files.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDraftPrefix = "navbake-draft-";

Error write_failure(const fs::path& path, int cause) {
    return {Exit::cannot_write, fmt::format("{}: cannot write: {}", path.string(), std::strerror(cause))};
}

/// Zero, or the cause of failure.
int write_new_file(const fs::path& path, std::string_view bytes) {
    std::FILE* file = std::fopen(path.c_str(), "wbxe");
    if (file == nullptr) return errno;
    const int cause = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() ? 0 : errno;
    // Network file systems report a full disk only on closing.
    return std::fclose(file) == 0 ? cause : errno;
}

/// Zero, or the cause of failure.
int move_file(const fs::path& from, const fs::path& to) {
    if (std::rename(from.c_str(), to.c_str()) == 0) return 0;
    if (errno != ENOENT) return errno;
    std::error_code failure;
    create_directories(to.parent_path(), failure);
    if (!failure) rename(from, to, failure);
    return failure.value();
}

}  // namespace

SharedFolder::SharedFolder(const fs::path& path) : drafts_(path / "drafts") {
    std::error_code failure;
    create_directories(drafts_, failure);
    if (failure) throw write_failure(path, failure.value());
    // Where the file system has no locks, `leave` never finds itself alone, and only tidiness is lost.
    lock_ = open((drafts_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    flock(lock_, LOCK_SH);
}

SharedFolder::~SharedFolder() {
    if (lock_ >= 0) close(lock_);
}

void SharedFolder::publish(const fs::path& target, std::string_view bytes) const {
    // Process ids repeat among the machines and containers that share a folder.
    std::uint64_t random = 0;
    if (getrandom(&random, sizeof random, 0) < 0) throw write_failure(target, errno);
    const fs::path draft = drafts_ / fmt::format("{}{:016x}", kDraftPrefix, random);

    int cause = write_new_file(draft, bytes);
    if (cause == 0) cause = move_file(draft, target);
    if (cause == 0) return;
    unlink(draft.c_str());
    if (cause != EXDEV) throw write_failure(target, cause);
    write_file(target, bytes);
}

bool SharedFolder::leave() {
    flock(lock_, LOCK_UN);
    if (flock(lock_, LOCK_EX | LOCK_NB) != 0) return false;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(drafts_, ignored)) {
        if (entry.path().filename().native().starts_with(kDraftPrefix)) remove(entry.path(), ignored);
    }
    return true;
}

}  // namespace navbake::pipeline
