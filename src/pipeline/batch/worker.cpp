#include "pipeline/batch/worker.hpp"

#include <sys/stat.h>

#include <chrono>

#include "pipeline/bake.hpp"
#include "pipeline/batch/inputs.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::system_clock;

/// Stands for a file that changed under the bake. No file has this digest, so the next run bakes again.
constexpr Digest kUnsettled{0, 1};

/// Files are hashed after the bake, which is when their names are known. That is sound only for one that has not
/// changed since the bake began. A time in the future is another machine's clock, and says nothing.
Digest settled_digest(const fs::path& file, Clock::time_point since) {
    const Digest digest = digest_of_file(file);
    struct stat status {};
    if (digest.is_absent() || stat(file.c_str(), &status) != 0) return kUnsettled;
    const auto changed = std::chrono::seconds(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec);
    return changed > since.time_since_epoch() && changed <= Clock::now().time_since_epoch() ? kUnsettled : digest;
}

class Worker {
public:
    Worker(const Redirects& redirects, const Cache& cache, bool force)
        : files_(redirects), cache_(cache), force_(force) {}

    Product bake_and_store(const BakeRequest& request) {
        const Clock::time_point start = Clock::now();
        Baked baked = bake(request);
        Product product{record_of(request, baked, start), std::move(baked.blob)};
        const std::vector<Input>& inputs = product.record.recipe.inputs;
        try {
            const auto is_unsettled = [](const Input& input) { return input.digest == kUnsettled; };
            if (std::none_of(inputs.begin(), inputs.end(), is_unsettled)) cache_.store(product);
        } catch (const Error& error) {
            const std::lock_guard lock(mutex_);
            cache_trouble_ = error.what();
        }
        return product;
    }

    /// A merge may ask for several parts at once.
    Baked bake_part(const BakeRequest& request) {
        const fs::path& source = request.inputs.front();
        // The cache holds no hulls, and no assemblies that were baked whole.
        if (request.hull || request.merge != is_assembly(source)) return bake(request);

        const auto side_file = [&](const std::string& name) { return files_.digest(source, name); };
        std::optional<Product> product;
        if (!force_) product = cache_.find(recipe_for(source, digest_of(request.settings)), side_file);
        if (!product) product = bake_and_store(request);

        Baked baked{.blob = std::move(product->blob), .warnings = std::move(product->record.warnings)};
        for (Warning& warning : baked.warnings) warning.message.insert(0, source.string() + ": ");
        for (const Input& input : product->record.recipe.inputs) {
            (input.digest.is_absent() ? baked.missing_files : baked.files)
                .push_back(files_.path_of(source, input.name));
        }
        return baked;
    }

    [[nodiscard]] const std::string& cache_trouble() const { return cache_trouble_; }

private:
    Record record_of(const BakeRequest& request, const Baked& baked, Clock::time_point start) const {
        const fs::path& source = request.inputs.front();
        Record record{{baker_digest(), digest_of(request.settings)}, digest_of(baked.blob), baked.warnings};
        for (Warning& warning : record.warnings) warning.message = without_location(warning.message, source);

        std::map<std::string, Digest> side_files;
        for (const fs::path& file : baked.missing_files) side_files[files_.name_of(source, file)] = {};
        for (const fs::path& file : baked.files) {
            if (file != source) side_files[files_.name_of(source, file)] = settled_digest(file, start);
        }
        side_files.erase(source.filename());
        record.recipe.inputs.push_back({source.filename(), settled_digest(source, start)});
        for (const auto& [name, digest] : side_files) record.recipe.inputs.push_back({name, digest});
        return record;
    }

    InputFiles files_;
    const Cache& cache_;
    bool force_;
    std::mutex mutex_;
    std::string cache_trouble_;
};

}  // namespace

std::string WorkerAnswer::packed() const {
    Packer packer;
    product.pack(packer);
    packer.text(cache_trouble);
    return std::move(packer.bytes);
}

WorkerAnswer WorkerAnswer::unpacked(std::string_view bytes) {
    Unpacker unpacker(bytes);
    return {Product::unpack(unpacker), std::string(unpacker.text())};
}

WorkerAnswer bake_asset(const Asset& asset, const Redirects& redirects, const Cache& cache, bool force) {
    Worker worker(redirects, cache, force);
    BakeRequest request{.inputs = {asset.source}, .settings = asset.config->settings};
    if (is_assembly(asset.source)) {
        request.merge = true;
        request.redirects = redirects;
        request.bake_part = [&](const BakeRequest& part) { return worker.bake_part(part); };
    }
    return {worker.bake_and_store(request), worker.cache_trouble()};
}

std::string without_location(std::string message, const fs::path& source) {
    const fs::path folder = source.parent_path() / "";
    for (const std::string& prefix : {folder.string(), folder.lexically_normal().string()}) {
        for (std::size_t at = 0; !prefix.empty() && (at = message.find(prefix, at)) != std::string::npos; ++at) {
            if (at == 0 || message[at - 1] == ' ') message.erase(at, prefix.size());
        }
    }
    const std::string lead = source.filename().string() + ": ";
    return message.starts_with(lead) ? message.substr(lead.size()) : message;
}

}  // namespace navbake::pipeline
