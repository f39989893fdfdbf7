#include "pipeline/batch/shared_folder.hpp"

#include "support/files.hpp"

namespace navbake::pipeline {

namespace fs = std::filesystem;

SharedFolder::SharedFolder(const fs::path& path) : drafts_(path / "drafts") {
    std::error_code failure;
    create_directories(drafts_, failure);
    check_written(path, failure);
    lock_.emplace(drafts_ / "lock");
}

void SharedFolder::publish(const fs::path& target, std::string_view bytes, Durability durability) const {
    std::error_code failure;
    create_directories(target.parent_path(), failure);
    if (!failure) failure = replace_file(target, bytes, draft_prefix(), durability);
    if (failure == std::errc::cross_device_link) return write_file(target, bytes);
    check_written(target, failure);
}

bool SharedFolder::leave() {
    if (!lock_->try_exclusive()) return false;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(drafts_, ignored)) {
        if (entry.path().string().starts_with(draft_prefix())) remove(entry.path(), ignored);
    }
    return true;
}

}  // namespace navbake::pipeline
