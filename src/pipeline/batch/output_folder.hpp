#pragma once

#include <set>

#include "pipeline/batch/record.hpp"
#include "pipeline/batch/shared_folder.hpp"

namespace navbake::pipeline {

/// Holds the ledger, the drafts and the default cache, inside the output folder.
constexpr std::string_view kStateFolder = ".navbake";

/// The blobs of a batch, and a ledger of how each was made. Runs append to the ledger as they go, so that a kill
/// loses no record. A record counts only while the blob has the digest that it states.
class OutputFolder {
public:
    /// Unless `writable`, it leaves the disk as it is. Throws `Exit::cannot_write`.
    OutputFolder(std::filesystem::path folder, bool writable);

    /// What the ledger said of an output at the start, or null. Names are relative to the folder.
    [[nodiscard]] const BakeRecord* record_of(const std::string& name) const;

    /// Replaces one output in one step. Throws `Exit::cannot_write`, and then leaves the old one.
    void write(const std::string& name, const Artifact& artifact);

    /// Removes the outputs that are not `wanted` and that still hold what a batch wrote. Returns their names.
    std::vector<std::string> prune(const std::set<std::string>& wanted);

    /// Ends this run's use of the folder. If it wrote and is the last to leave, it drops the ledger's old lines.
    void close();

private:
    void read_ledger();
    void append(const std::string& name, const BakeRecord& record);

    std::filesystem::path folder_, ledger_;
    std::optional<SharedFolder> share_;
    std::map<std::string, BakeRecord> records_;
    bool has_appended_ = false;
};

}  // namespace navbake::pipeline
