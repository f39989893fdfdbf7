#include "pipeline/batch/build_step.hpp"

#include <algorithm>
#include <set>

#include "pipeline/side_outputs.hpp"
#include "support/platform/files.hpp"

namespace navbake::pipeline {

namespace fs = std::filesystem;

std::vector<fs::path> inputs_of(const BatchRequest& request, std::span<const Outcome> outcomes) {
    std::vector<fs::path> files;
    for (const Outcome& outcome : outcomes) {
        if (outcome.files.empty()) files.push_back(request.folder / outcome.name);
        files.insert(files.end(), outcome.files.begin(), outcome.files.end());
    }
    return files;
}

std::vector<fs::path> blobs_of(const BatchRequest& request, const BatchResult& result) {
    std::vector<fs::path> blobs;
    blobs.reserve(result.outcomes.size());
    for (const Outcome& outcome : result.outcomes) blobs.push_back(request.output_folder / outcome.output_name);
    return blobs;
}

std::string stamp_rule(const fs::path& depfile, const fs::path& stamp, const BatchRequest& request,
                       const BatchResult& result) {
    std::vector<fs::path> files{request.folder};
    // The output folder may lie among the sources, and Ninja changes it after the step when it takes the depfile away.
    const auto is_output = [outputs = weakly_canonical(request.output_folder) / ""](const fs::path& folder) {
        return (weakly_canonical(folder) / "").string().starts_with(outputs.string());
    };
    const bool bakes_in_place = is_output(request.folder);
    for (const fs::path& folder : result.folders) {
        if (bakes_in_place || !is_output(folder)) files.push_back(folder);
    }
    std::ranges::move(inputs_of(request, result.outcomes), std::back_inserter(files));
    std::ranges::move(blobs_of(request, result), std::back_inserter(files));
    return depfile_rule(depfile, stamp, files);
}

std::string blob_rules(const fs::path& depfile, const BatchRequest& request, const BatchResult& result) {
    std::string rules;
    for (const Outcome& outcome : result.outcomes) {
        rules += depfile_rule(depfile, request.output_folder / outcome.output_name, inputs_of(request, {&outcome, 1}));
    }
    return rules;
}

void renew_blob_times(const BatchRequest& request, const BatchResult& result) {
    std::error_code unknown;
    std::set<fs::path> blobs;
    for (const Outcome& outcome : result.outcomes) {
        if (!outcome.failure) blobs.insert(request.output_folder / outcome.output_name);
    }
    const auto time_of = [&](const fs::path& file) { return last_write_time(file, unknown); };
    auto oldest_blob = fs::file_time_type::max();
    for (const fs::path& blob : blobs) oldest_blob = std::min(oldest_blob, time_of(blob));
    const auto is_newer = [&](const fs::path& input) { return time_of(input) > oldest_blob; };
    if (std::ranges::none_of(inputs_of(request, result.outcomes), is_newer)) return;

    // All get one time, because the blob of a part is an input of its assembly.
    for (const fs::path& blob : blobs) platform::touch(blob);
    const fs::file_time_type now = time_of(*blobs.rbegin());
    for (const fs::path& blob : blobs) last_write_time(blob, now, unknown);
}

}  // namespace navbake::pipeline
