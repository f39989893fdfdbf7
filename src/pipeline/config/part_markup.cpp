#include "pipeline/config/part_markup.hpp"

#include <fmt/core.h>

#include "support/files.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

/// The origins of the entries, and the identities of the files.
std::set<std::string> sources_of(const Markup& markup) {
    std::set<std::string> sources;
    for (const fs::path& file : markup.files) sources.insert(identity_of(file).string());
    for (const MarkupVolume& volume : markup.volumes) sources.insert(volume.origin);
    for (const MarkupLink& link : markup.links) sources.insert(link.origin);
    return sources;
}

Markup without(Markup markup, const std::set<std::string>& sources) {
    const auto is_taken = [&](const MarkupEntry& entry) { return sources.contains(entry.origin); };
    std::erase_if(markup.files, [&](const fs::path& file) { return sources.contains(identity_of(file).string()); });
    std::erase_if(markup.volumes, is_taken);
    std::erase_if(markup.links, is_taken);
    return markup;
}

struct PartVisitor {
    Cascade& cascade;
    const Redirects& redirects;
    Config result;
    std::set<fs::path> seen;

    /// `taken` holds the sources of the markup that this assembly and those round it have.
    void visit(const fs::path& assembly, const std::set<std::string>& taken) {
        for (const AssemblyPart& part : read_assembly(assembly, redirects).parts) {
            if (extension_of(part.source) == ".nav" || !seen.insert(part.source).second) continue;
            const std::shared_ptr<const Config> own = cascade.of_asset(part.source);
            add_files(*own);
            const Markup markup = without(own->settings.markup, taken);
            if (!markup.empty()) result.settings.part_markup[part.source] = markup;
            if (!is_assembly(part.source)) continue;

            std::set<std::string> inner = sources_of(markup);
            inner.insert(taken.begin(), taken.end());
            visit(part.source, inner);
        }
    }

    void add_files(const Config& part) {
        for (const fs::path& file : part.files) {
            if (std::ranges::count(result.files, file) > 0) continue;
            result.files.push_back(file);
            for (const auto& [key, origin] : part.origins) {
                if (!origin.starts_with(file.string() + ':')) continue;
                result.overrides.insert(
                    fmt::format("the assembly's settings override {} ({}), since a placed mesh brings only its markup",
                                key, origin));
            }
        }
    }
};

}  // namespace

std::shared_ptr<const Config> config_with_parts(Cascade& cascade, const fs::path& asset, const Redirects& redirects) {
    std::shared_ptr<const Config> config = cascade.of_asset(asset);
    if (!is_assembly(asset)) return config;
    PartVisitor visitor{cascade, redirects, *config};
    visitor.visit(asset, sources_of(config->settings.markup));
    return std::make_shared<const Config>(std::move(visitor.result));
}

}  // namespace navbake::pipeline
