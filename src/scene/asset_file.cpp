#include "scene/stages.hpp"

#include "scene/limits.hpp"
#include "scene/scene_graph.hpp"
#include "support/files.hpp"

namespace navbake::scene {

std::string read_asset(const std::filesystem::path& path) {
    std::error_code unknown;
    const auto status = std::filesystem::status(path, unknown);
    if (std::filesystem::is_other(status)) refuse(path.string() + ": is a device or a pipe", "name a plain file");
    if (std::filesystem::is_regular_file(status)) {
        const std::string what = "bytes in " + path.string();
        const std::uintmax_t size = std::filesystem::file_size(path, unknown);
        if (!unknown) Limit{kFileBytes.most, what, kFileBytes.mend}.check(size);
    }

    std::string bytes = read_file(path);
    if (bytes.empty()) refuse(path.string() + ": the file is empty");
    constexpr std::size_t kByteOrderMarkBytes = 3;
    if (bytes.size() < 1024 && bytes.find("version https://git-lfs") <= kByteOrderMarkBytes) {
        refuse(path.string() + ": this is a Git LFS pointer, not the asset", "run 'git lfs pull'");
    }
    return bytes;
}

}  // namespace navbake::scene
