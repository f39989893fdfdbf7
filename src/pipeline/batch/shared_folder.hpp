#pragma once

#include <filesystem>
#include <string_view>

namespace navbake::pipeline {

/// A folder that several runs use at once, any of which may be killed. Each holds a shared lock, which the system
/// releases however the run ends, and the last to leave tidies up.
class SharedFolder {
public:
    /// Creates it if need be. Throws `Exit::cannot_write`.
    explicit SharedFolder(const std::filesystem::path& path);
    ~SharedFolder();
    SharedFolder(const SharedFolder&) = delete;
    SharedFolder& operator=(const SharedFolder&) = delete;

    /// Replaces `target` in one step, creating the folders above it. The draft lies in this folder, so that a kill
    /// leaves nothing beside the target. Forked children may call it too. Throws `Exit::cannot_write`.
    void publish(const std::filesystem::path& target, std::string_view bytes) const;

    /// Ends this run's share. If no other run has one, removes abandoned drafts, returns true, and keeps
    /// others out until this object dies.
    bool leave();

private:
    std::filesystem::path drafts_;
    int lock_ = -1;
};

}  // namespace navbake::pipeline
