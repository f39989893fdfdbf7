#pragma once

#include <cstddef>
#include <span>

namespace navbake::runtime {

/// A file mapped for reading, whose bytes suit `Blob::open`. Replace such a file by renaming another over it, as the
/// baker does, and never by writing into it.
class MappedFile {
public:
    MappedFile() = default;
    explicit MappedFile(const char* path);
    MappedFile(MappedFile&& other) noexcept;
    MappedFile& operator=(MappedFile&& other) noexcept;
    ~MappedFile();

    /// Empty if the file is empty or could not be mapped.
    [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }

private:
    std::span<const std::byte> bytes_;
};

}  // namespace navbake::runtime
