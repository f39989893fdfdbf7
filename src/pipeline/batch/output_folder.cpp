#include "pipeline/batch/output_folder.hpp"

#include "support/files.hpp"
#include "support/serialize.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

bool is_output_name(const fs::path& name) {
    return name.is_relative() && name.extension() == ".nav" && std::count(name.begin(), name.end(), "..") == 0;
}

/// Also removes the folders that this leaves empty.
void remove_output(const fs::path& folder, const fs::path& name) {
    std::error_code failure;
    remove(folder / name, failure);
    if (failure) throw Error(Exit::cannot_write, (folder / name).string() + ": cannot remove: " + failure.message());
    for (fs::path above = name.parent_path(); !above.empty(); above = above.parent_path()) {
        if (is_symlink(folder / above, failure) || !remove(folder / above, failure)) return;
    }
}

}  // namespace

OutputFolder::OutputFolder(fs::path folder, bool writable)
    : folder_(std::move(folder)), ledger_(folder_ / kStateFolder / "ledger") {
    if (writable) share_.emplace(folder_ / kStateFolder);
    read_ledger();
}

void OutputFolder::read_ledger() {
    std::error_code absent;
    const std::string bytes = is_regular_file(ledger_, absent) ? read_file(ledger_) : "";
    records_.clear();
    std::string_view rest = bytes;
    while (std::optional<std::string> line = next_intact(rest)) {
        std::string name;
        BakeRecord record;
        from_bytes(std::move(*line), name, record);
        records_[name] = std::move(record);
    }
    // A record without inputs says that the output was pruned.
    std::erase_if(records_, [](const auto& named) { return named.second.recipe.inputs.empty(); });
}

const BakeRecord* OutputFolder::record_of(const std::string& name) const {
    const auto found = records_.find(name);
    return found == records_.end() ? nullptr : &found->second;
}

void OutputFolder::append(const std::string& name, const BakeRecord& record) {
    has_appended_ = true;
    // A line that was cut short fails its checksum and is skipped.
    const std::string line = with_checksum(to_bytes(name, record));
    check_written(ledger_, platform::write_bytes(ledger_, line, platform::WriteMode::append));
}

void OutputFolder::write(const std::string& name, const Artifact& artifact) {
    if (!share_) return;
    // The line goes first, so that no blob is ever unknown to `prune`.
    append(name, artifact.record);
    try {
        share_->publish(folder_ / name, artifact.blob, Durability::synced);
    } catch (const Error&) {
        if (const BakeRecord* old = record_of(name)) append(name, *old);
        throw;
    }
}

std::vector<std::string> OutputFolder::prune(const std::set<std::string>& wanted) {
    std::vector<std::string> removed;
    for (const auto& [name, record] : records_) {
        if (wanted.contains(name) || !is_output_name(name)) continue;
        const bool is_ours = digest_of_file(folder_ / name) == record.blob;
        if (is_ours) removed.push_back(name);
        if (!share_) continue;
        if (is_ours) remove_output(folder_, name);
        append(name, {});
    }
    return removed;
}

void OutputFolder::close() {
    if (share_ && share_->leave() && has_appended_) {
        read_ledger();
        std::string bytes;
        for (const auto& [name, record] : records_) bytes += with_checksum(to_bytes(name, record));
        // On a full disk the longer ledger stays, and says the same.
        static_cast<void>(replace_file(ledger_, bytes, share_->draft_prefix()));
    }
    share_.reset();
}

}  // namespace navbake::pipeline
