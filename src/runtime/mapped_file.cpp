// The only file of the runtime that calls the operating system.

#include "runtime/mapped_file.hpp"

#include <utility>

#if defined(_WIN32)
#include <windows.h>

#include <string>
#elif !defined(__wasi__)
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace navbake::runtime {
namespace {

using View = std::span<const std::byte>;

#if defined(_WIN32)

View map_file(const char* path) {
    std::wstring name(std::size_t(MultiByteToWideChar(CP_UTF8, 0, path, -1, nullptr, 0)), L'\0');
    MultiByteToWideChar(CP_UTF8, 0, path, -1, name.data(), int(name.size()));
    const HANDLE file = CreateFileW(name.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                                    OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file == INVALID_HANDLE_VALUE) return {};
    View view;
    LARGE_INTEGER size{};
    if (const HANDLE mapping = CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr)) {
        const void* memory = GetFileSizeEx(file, &size) ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : nullptr;
        if (memory != nullptr) view = {static_cast<const std::byte*>(memory), std::size_t(size.QuadPart)};
        CloseHandle(mapping);
    }
    CloseHandle(file);
    return view;
}

void unmap(View view) { UnmapViewOfFile(view.data()); }

#elif defined(__wasi__)

// WASI cannot map a file.
View map_file(const char* /*path*/) { return {}; }
void unmap(View /*view*/) {}

#else

View map_file(const char* path) {
    const int file = ::open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return {};
    View view;
    struct stat status = {};
    if (::fstat(file, &status) == 0 && S_ISREG(status.st_mode)) {
        const auto size = static_cast<std::size_t>(status.st_size);
        const void* memory = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
        if (memory != MAP_FAILED) view = {static_cast<const std::byte*>(memory), size};
    }
    ::close(file);
    return view;
}

void unmap(View view) { ::munmap(const_cast<std::byte*>(view.data()), view.size()); }

#endif

}  // namespace

MappedFile::MappedFile(const char* path) : bytes_(map_file(path)) {}

MappedFile::MappedFile(MappedFile&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}

MappedFile& MappedFile::operator=(MappedFile&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    return *this;
}

MappedFile::~MappedFile() {
    if (!bytes_.empty()) unmap(bytes_);
}

}  // namespace navbake::runtime
