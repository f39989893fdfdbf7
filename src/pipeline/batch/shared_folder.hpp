#pragma once

#include "support/files.hpp"
#include "support/platform/files.hpp"

namespace navbake::pipeline {

/// A folder that several runs use at once, any of which may be killed. Each holds a shared lock, and the last to leave
/// removes the drafts that killed runs left.
class SharedFolder {
public:
    /// Creates it if need be. Throws `Exit::cannot_write`.
    explicit SharedFolder(const std::filesystem::path& path);

    /// Replaces `target` in one step, creating the folders above it. The draft lies in this folder, so that a kill
    /// leaves nothing beside the target. Throws `Exit::cannot_write`.
    void publish(const std::filesystem::path& target, std::string_view bytes, Durability durability) const;
    /// How the path of each draft starts.
    [[nodiscard]] std::string draft_prefix() const { return (drafts_ / "navbake-draft-").string(); }

    /// Ends this run's share. If no other run has one, removes abandoned drafts, returns true, and keeps
    /// others out until this object is destroyed.
    bool leave();

private:
    std::filesystem::path drafts_;
    std::optional<platform::FileLock> lock_;
};

}  // namespace navbake::pipeline
