#include "pipeline/batch/cache.hpp"

#include "support/files.hpp"
#include "support/serialize.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kArtifact = ".baked", kLists = ".sides", kStep = ".step";
constexpr std::size_t kMostLists = 16;

bool is_entry(const fs::path& path) {
    const std::string stem = path.stem().string();
    return (path.extension() == kArtifact || path.extension() == kLists || path.extension() == kStep) &&
           stem.size() == 32 && stem.find_first_not_of("0123456789abcdef") == std::string::npos;
}

}  // namespace

Cache::Cache(fs::path folder, bool writable) : folder_(std::move(folder)) {
    if (writable) share_.emplace(folder_);
}

fs::path Cache::path_of(Digest key, std::string_view extension) const {
    std::string name = key.hex();
    const fs::path bucket = folder_ / name.substr(0, 2);
    return bucket / name.append(extension);
}

template <class Contents>
std::optional<Contents> Cache::load(const fs::path& entry) const {
    if (std::error_code absent; !is_regular_file(entry, absent)) return std::nullopt;
    try {
        const std::string bytes = read_file(entry);
        std::string_view rest = bytes;
        std::optional<std::string> intact = next_intact(rest);
        if (!intact) return std::nullopt;
        // The time of last use orders `trim`, and nothing else.
        if (share_) platform::touch(entry);
        Contents contents;
        from_bytes(std::move(*intact), contents);
        return contents;
    } catch (const Error&) {
        return std::nullopt;  // Another run has just trimmed it.
    }
}

std::vector<Cache::SideFiles> Cache::side_file_lists(const Recipe& start) const {
    return load<std::vector<SideFiles>>(path_of(start.key(), kLists)).value_or(std::vector<SideFiles>());
}

std::optional<Artifact> Cache::find(const Recipe& start,
                                    const std::function<Digest(const std::string&)>& side_file) const {
    std::vector<SideFiles> lists = side_file_lists(start);
    // A source without side files needs no list.
    lists.emplace_back();
    for (const SideFiles& names : lists) {
        Recipe recipe = start;
        for (const std::string& name : names) recipe.inputs.push_back({name, side_file(name)});
        std::optional<Artifact> artifact = load<Artifact>(path_of(recipe.key(), kArtifact));
        if (artifact && artifact->record.recipe.key() == recipe.key()) return artifact;
    }
    return std::nullopt;
}

void Cache::store(const Artifact& artifact) const {
    if (!share_) return;
    Recipe recipe = artifact.record.recipe;
    share_->publish(path_of(recipe.key(), kArtifact), with_checksum(to_bytes(artifact)), Durability::unsynced);

    SideFiles own;
    for (const InputDigest& input : std::span(recipe.inputs).subspan(1)) own.push_back(input.name);
    if (own.empty()) return;
    recipe.inputs.resize(1);

    // Two runs that add a list at once may lose one, which costs a bake and nothing more.
    std::vector<SideFiles> lists = side_file_lists(recipe);
    if (std::count(lists.begin(), lists.end(), own) > 0) return;
    lists.insert(lists.begin(), own);
    lists.resize(std::min(lists.size(), kMostLists));
    share_->publish(path_of(recipe.key(), kLists), with_checksum(to_bytes(lists)), Durability::unsynced);
}

// A step's bytes are followed by their digest.

std::optional<std::string> Cache::find_step(Digest key) const {
    const fs::path entry = path_of(key, kStep);
    std::string bytes;
    if (platform::read_blocks(entry, [&](std::string_view block) { bytes += block; }) || bytes.size() < sizeof(Digest))
        return std::nullopt;
    Digest checksum;
    bytes.copy(reinterpret_cast<char*>(&checksum), sizeof checksum, bytes.size() - sizeof checksum);
    bytes.resize(bytes.size() - sizeof checksum);
    if (digest_of(bytes) != checksum) return std::nullopt;
    if (share_) platform::touch(entry);
    return bytes;
}

void Cache::store_step(Digest key, std::string bytes) const {
    bytes += to_bytes(digest_of(bytes));
    if (share_) share_->publish(path_of(key, kStep), bytes, Durability::unsynced);
}

void Cache::trim(std::uint64_t most_bytes) const {
    if (!share_) return;
    std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
    std::error_code gone;
    for (const fs::directory_entry& bucket : fs::directory_iterator(folder_, gone)) {
        for (const fs::directory_entry& file : fs::directory_iterator(bucket.path(), gone)) {
            if (is_entry(file.path())) newest_first.emplace(file.last_write_time(gone), file.path());
        }
    }
    std::uint64_t total = 0;
    for (const auto& [last_use, entry] : newest_first) {
        if (const std::uintmax_t bytes = file_size(entry, gone); !gone) total += bytes;
        if (total > most_bytes) fs::remove(entry, gone);
    }
}

void Cache::close() {
    if (share_) share_->leave();
    share_.reset();
}

}  // namespace navbake::pipeline
