#pragma once

#include <cstddef>
#include <span>

#include "geometry/export.h"

namespace navbake::runtime {

/// A file mapped for reading, whose bytes suit `Blob::open`. Replace such a file by renaming another over it, as the
/// baker does, and never by writing into it.
class NAVBAKE_API MappedFile {
public:
    MappedFile() = default;
    /// On Windows too, `path` is UTF-8.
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
