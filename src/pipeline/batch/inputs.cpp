#include "pipeline/batch/inputs.hpp"

namespace navbake::pipeline {

namespace fs = std::filesystem;

fs::path InputFiles::path_of(const fs::path& source, const std::string& name) const {
    const fs::path named = source.parent_path() / name;
    const auto moved = name.ends_with(".nav") ? redirects_.find(named.lexically_normal()) : redirects_.end();
    return moved == redirects_.end() ? named : moved->second;
}

std::string InputFiles::name_of(const fs::path& source, const fs::path& file) const {
    const auto leads_here = [&](const auto& redirect) { return redirect.second.string() == file.string(); };
    const auto moved =
        file.extension() == ".nav" ? std::find_if(redirects_.begin(), redirects_.end(), leads_here) : redirects_.end();
    const fs::path& named = moved == redirects_.end() ? file : moved->first;

    // A name that goes on from the source's folder is kept as it is, since `..` may pass through a link.
    const std::string folder = (source.parent_path() / "").string();
    if (!folder.empty() && named.string().starts_with(folder)) return named.string().substr(folder.size());
    const auto base = absolute(source).parent_path().lexically_normal();
    return absolute(named).lexically_normal().lexically_relative(base).generic_string();
}

Digest InputFiles::digest(const fs::path& source, const std::string& name) {
    const fs::path file = path_of(source, name);
    {
        const std::lock_guard lock(mutex_);
        if (const auto known = digests_.find(file.string()); known != digests_.end()) return known->second;
    }
    const Digest fresh = digest_of_file(file);
    const std::lock_guard lock(mutex_);
    return digests_[file.string()] = fresh;
}

std::string why_stale(const fs::path& source, const fs::path& output, const BakeRecord* last, const Recipe& now,
                      InputFiles& files) {
    if (last == nullptr) return "new";
    const Recipe& then = last->recipe;
    if (then.baker != now.baker) return "another version of navbake made it";
    if (then.inputs.front().name != now.inputs.front().name) return "it was made from " + then.inputs.front().name;
    if (then.inputs.front().digest != now.inputs.front().digest) return "the source changed";
    if (then.settings != now.settings) return "the settings changed";
    for (const auto& [name, old_digest] : std::span(then.inputs).subspan(1)) {
        const Digest digest = files.digest(source, name);
        if (digest != old_digest) return name + (digest.is_absent() ? " is gone" : " changed");
    }
    const Digest blob = digest_of_file(output);
    if (blob != last->blob) return blob.is_absent() ? "the output is missing" : "the output was altered";
    return {};
}

}  // namespace navbake::pipeline
