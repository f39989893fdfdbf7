#include "pipeline/batch/staleness.hpp"

namespace navbake::pipeline {

std::string why_stale(const std::filesystem::path& source, const std::filesystem::path& output, const Record* last,
                      const Recipe& now, InputFiles& files) {
    if (last == nullptr) return "new";
    const Recipe& then = last->recipe;
    if (then.baker != now.baker) return "another version of navbake made it";
    if (then.inputs.front().name != now.inputs.front().name) return "it was made from " + then.inputs.front().name;
    if (then.inputs.front().digest != now.inputs.front().digest) return "the source changed";
    if (then.settings != now.settings) return "the settings changed";
    for (const auto& [name, old_digest] : std::span(then.inputs).subspan(1)) {
        const Digest digest = files.digest(source, name);
        if (digest == old_digest) continue;
        return name + (digest.is_absent() ? " is gone" : old_digest.is_absent() ? " appeared" : " changed");
    }
    const Digest blob = digest_of_file(output);
    if (blob != last->blob) return blob.is_absent() ? "the output is missing" : "the output was altered";
    return {};
}

}  // namespace navbake::pipeline
