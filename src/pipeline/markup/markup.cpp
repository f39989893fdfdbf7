#include "pipeline/markup/markup.hpp"

#include <algorithm>

#include "support/wording.hpp"

namespace navbake::pipeline {

void Markup::add(const Markup& more) {
    for (const std::filesystem::path& file : more.files) {
        if (std::ranges::count(files, identity_of(file), identity_of) == 0) files.push_back(file);
    }
    volumes.insert(volumes.end(), more.volumes.begin(), more.volumes.end());
    links.insert(links.end(), more.links.begin(), more.links.end());
}

std::filesystem::path identity_of(const std::filesystem::path& file) {
    const std::filesystem::path full = std::filesystem::absolute(file.empty() ? "." : file).lexically_normal();
    return full.has_filename() ? full : full.parent_path();
}

std::string fingerprint(const Markup& markup, const std::filesystem::path& folder) {
    std::string text;
    for (const std::filesystem::path& file : markup.files)
        text += "markup = " + in_quotes(identity_of(file).lexically_relative(identity_of(folder)).string()) + '\n';
    for (const MarkupVolume& volume : markup.volumes) text += "[[volume]]\n" + volume.text;
    for (const MarkupLink& link : markup.links) text += "[[link]]\n" + link.text;
    return text;
}

}  // namespace navbake::pipeline
