#include "pipeline/batch/output_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "support/files.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

std::string ledger_line(const std::string& name, const Record& record) {
    Packer packer;
    packer.text(name);
    record.pack(packer);
    return sealed(packer.bytes);
}

bool is_output_name(const fs::path& name) {
    return name.is_relative() && name.extension() == ".nav" && std::count(name.begin(), name.end(), "..") == 0;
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
    bool is_tidy = true;
    std::string_view rest = bytes, previous;
    while (const auto line = next_sealed(rest)) {
        Unpacker unpacker(*line);
        const std::string_view name = unpacker.text();
        Record record = Record::unpack(unpacker);
        // A record without inputs says that the output was pruned.
        const bool is_gone = record.recipe.inputs.empty();
        is_tidy = is_tidy && !is_gone && std::exchange(previous, name) < name;
        if (is_gone) {
            records_.erase(std::string(name));
        } else {
            records_[std::string(name)] = std::move(record);
        }
    }
    tidy_size_ = is_tidy && rest.empty() ? std::optional(bytes.size()) : std::nullopt;
}

const Record* OutputFolder::record_of(const std::string& name) const {
    const auto found = records_.find(name);
    return found == records_.end() ? nullptr : &found->second;
}

void OutputFolder::append(const std::string& name, const Record& record) {
    // One write a line keeps the lines of concurrent runs apart. A torn line fails its checksum and is passed over.
    const std::string line = ledger_line(name, record);
    const int file = open(ledger_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    const ssize_t written = file < 0 ? -1 : ::write(file, line.data(), line.size());
    const int cause = written < 0 ? errno : ENOSPC;
    if (file >= 0) ::close(file);
    tidy_size_.reset();
    if (written == std::ssize(line)) return;
    throw Error(Exit::cannot_write, fmt::format("{}: cannot write: {}", ledger_.string(), std::strerror(cause)));
}

void OutputFolder::write(const std::string& name, const Product& product) {
    if (!share_) return;
    // The line goes first, so that no blob is ever unknown to `prune`.
    append(name, product.record);
    try {
        share_->publish(folder_ / name, product.blob);
    } catch (const Error&) {
        if (const Record* old = record_of(name)) append(name, *old);
        throw;
    }
}

std::vector<std::string> OutputFolder::prune(const std::set<std::string>& wanted) {
    std::vector<std::string> removed;
    for (const auto& [name, record] : records_) {
        if (wanted.contains(name) || !is_output_name(name)) continue;
        const fs::path file = folder_ / name;
        const bool is_ours = digest_of_file(file) == record.blob;
        if (is_ours) removed.push_back(name);
        if (!share_) continue;

        if (is_ours && unlink(file.c_str()) != 0 && errno != ENOENT) {
            throw Error(Exit::cannot_write, fmt::format("{}: cannot remove: {}", file.string(), std::strerror(errno)));
        }
        // Only an empty folder can be removed.
        fs::path above = fs::path(name).parent_path();
        while (is_ours && !above.empty() && rmdir((folder_ / above).c_str()) == 0) above = above.parent_path();
        append(name, {});
    }
    std::sort(removed.begin(), removed.end());
    return removed;
}

void OutputFolder::close() {
    std::error_code absent;
    if (share_ && share_->leave() && is_regular_file(ledger_, absent) && file_size(ledger_, absent) != tidy_size_) {
        try {
            read_ledger();
            std::map<std::string_view, std::string> lines;
            for (const auto& [name, record] : records_) lines[name] = ledger_line(name, record);
            std::string bytes;
            for (const auto& [name, line] : lines) bytes += line;
            share_->publish(ledger_, bytes);
        } catch (const Error&) {
            // On a full disk the untidy ledger stays, and says the same.
            tidy_size_.reset();
        }
    }
    share_.reset();
}

}  // namespace navbake::pipeline
