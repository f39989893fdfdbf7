#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "support/error.hpp"
#include "support/text.hpp"

namespace navbake {
namespace {

class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number_ >= 0) close(number_);
    }
    operator int() const { return number_; }

private:
    int number_;
};

bool write_all(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(file, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes.remove_prefix(count);
    }
    return true;
}

}  // namespace

std::string read_file(const std::filesystem::path& path) {
    const auto failure = [&] {
        return Error(Exit::bad_input, fmt::format("{}: cannot read: {}", path.string(), std::strerror(errno)));
    };
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (file < 0 || fstat(file, &status) != 0) throw failure();
    if (S_ISDIR(status.st_mode)) throw Error(Exit::bad_input, path.string() + ": is a folder; name a file");

    // Pipes have no size, so the size is only the first guess.
    std::string bytes(status.st_size + 4096, '\0');
    std::size_t filled = 0;
    while (const ssize_t count = read(file, bytes.data() + filled, bytes.size() - filled)) {
        if (count < 0 && errno != EINTR) throw failure();
        if (count > 0) filled += count;
        if (filled == bytes.size()) bytes.resize(filled * 2);
    }
    bytes.resize(filled);
    return bytes;
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
    const auto failure = [&](int cause) {
        return Error(Exit::cannot_write, fmt::format("{}: cannot write: {}", path.string(), std::strerror(cause)));
    };
    // Renaming over a device or a pipe would replace it.
    struct stat status {};
    if (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
        const Descriptor device(open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (device < 0 || !write_all(device, bytes)) throw failure(errno);
        return;
    }

    // So would renaming over a link.
    std::error_code no_target;
    const auto linked = is_symlink(path, no_target) ? canonical(path, no_target) : path;
    const std::filesystem::path& target = no_target ? path : linked;

    const std::string draft = fmt::format("{}.{}.tmp", target.string(), gettid());
    const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (file < 0) throw failure(errno);
    if (!write_all(file, bytes) || rename(draft.c_str(), target.c_str()) != 0) {
        const int cause = errno;
        unlink(draft.c_str());
        throw failure(cause);
    }
}

std::string extension_of(const std::filesystem::path& path) { return lower_case(path.extension().string()); }

}  // namespace navbake
