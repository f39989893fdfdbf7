#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace navbake {

/// Every byte of a file. Throws `Exit::bad_input`, naming the file and the cause.
[[nodiscard]] std::string read_file(const std::filesystem::path& path);

/// Every file that `read_file` has read in this process, so that no command writes over one of its inputs.
[[nodiscard]] std::vector<std::filesystem::path> files_read();

/// Whether the path is that of a device, a pipe or an open descriptor such as `/dev/stdout`. Those are written in
/// place.
[[nodiscard]] bool is_stream(const std::filesystem::path& path);

struct FileContents {
    std::filesystem::path path;
    std::string_view bytes;
};

/// Writes each file beside its path, syncs it and closes it. Only then are they renamed, in order, so a failure to
/// write leaves every path as it was. Throws `Exit::cannot_write`.
void write_files(std::span<const FileContents> files);
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// A file with a checksum of its own, which can be made again, need not wait for the disk.
enum class Durability { synced, unsynced };

/// Writes a draft whose path starts with `draft_prefix`, and renames it to `target`. A failure leaves no draft.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& target, std::string_view bytes,
                                           const std::string& draft_prefix, Durability durability = Durability::synced);

/// Throws `Exit::cannot_write`, naming the file and the cause, if there was a failure.
void check_written(const std::filesystem::path& path, std::error_code failure);

/// The extension in lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

}  // namespace navbake
