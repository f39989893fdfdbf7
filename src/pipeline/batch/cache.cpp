#include "pipeline/batch/cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "support/files.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kProduct = ".baked", kLists = ".sides";
constexpr std::size_t kMostLists = 16;

bool is_entry(const fs::path& path) {
    const std::string stem = path.stem().string();
    return (path.extension() == kProduct || path.extension() == kLists) && stem.size() == 32 &&
           stem.find_first_not_of("0123456789abcdef") == std::string::npos;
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

std::optional<std::string> Cache::load(const fs::path& entry) const {
    std::error_code absent;
    if (!is_regular_file(entry, absent)) return std::nullopt;
    try {
        const std::string bytes = read_file(entry);
        std::string_view rest = bytes;
        const auto contents = next_sealed(rest);
        // The time of last use orders `trim`, and nothing else.
        if (contents && share_) utimensat(AT_FDCWD, entry.c_str(), nullptr, 0);
        return std::optional<std::string>(contents);
    } catch (const Error&) {
        return std::nullopt;  // Another run has just trimmed it.
    }
}

std::vector<Cache::SideFiles> Cache::side_file_lists(const Recipe& start) const {
    const std::string bytes = load(path_of(start.key(), kLists)).value_or("");
    Unpacker unpacker(bytes);
    std::vector<SideFiles> lists(unpacker.count());
    for (SideFiles& names : lists) {
        names.resize(unpacker.count());
        for (std::string& name : names) name = unpacker.text();
    }
    return lists;
}

std::optional<Product> Cache::find(const Recipe& start,
                                   const std::function<Digest(const std::string&)>& side_file) const {
    std::vector<SideFiles> lists = side_file_lists(start);
    // A source without side files needs no list.
    lists.emplace_back();
    for (const SideFiles& names : lists) {
        Recipe recipe = start;
        for (const std::string& name : names) recipe.inputs.push_back({name, side_file(name)});
        const std::optional<std::string> bytes = load(path_of(recipe.key(), kProduct));
        if (!bytes) continue;
        Unpacker unpacker(*bytes);
        Product product = Product::unpack(unpacker);
        if (product.record.recipe.key() == recipe.key()) return product;
    }
    return std::nullopt;
}

void Cache::store(const Product& product) const {
    if (!share_) return;
    Recipe recipe = product.record.recipe;
    Packer whole;
    product.pack(whole);
    share_->publish(path_of(recipe.key(), kProduct), sealed(whole.bytes));

    SideFiles own;
    for (const Input& input : std::span(recipe.inputs).subspan(1)) own.push_back(input.name);
    if (own.empty()) return;
    recipe.inputs.resize(1);

    // Two runs that add a list at once may lose one, which costs a bake and nothing more.
    std::vector<SideFiles> lists = side_file_lists(recipe);
    if (std::count(lists.begin(), lists.end(), own) > 0) return;
    lists.insert(lists.begin(), own);
    lists.resize(std::min(lists.size(), kMostLists));
    Packer packer;
    packer.count(lists.size());
    for (const SideFiles& names : lists) {
        packer.count(names.size());
        for (const std::string& name : names) packer.text(name);
    }
    share_->publish(path_of(recipe.key(), kLists), sealed(packer.bytes));
}

void Cache::trim(std::uint64_t most_bytes) const {
    if (!share_) return;
    struct Entry {
        std::pair<std::int64_t, std::int64_t> last_use;
        std::uint64_t bytes;
        std::string path;
    };
    std::vector<Entry> entries;
    std::error_code ignored;
    for (const fs::directory_entry& bucket : fs::directory_iterator(folder_, ignored)) {
        for (const fs::directory_entry& file : fs::directory_iterator(bucket.path(), ignored)) {
            struct stat status {};
            if (!is_entry(file.path()) || lstat(file.path().c_str(), &status) != 0) continue;
            entries.push_back({{status.st_mtim.tv_sec, status.st_mtim.tv_nsec},
                               static_cast<std::uint64_t>(status.st_size),
                               file.path()});
        }
    }
    std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return a.last_use > b.last_use; });
    std::uint64_t total = 0;
    for (const Entry& entry : entries) {
        total += entry.bytes;
        if (total > most_bytes) fs::remove(entry.path, ignored);
    }
}

void Cache::close() {
    if (share_) share_->leave();
    share_.reset();
}

}  // namespace navbake::pipeline
