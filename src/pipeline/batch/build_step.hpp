// A batch as one step of Make or Ninja. They go by times, while a batch goes by contents and rewrites nothing that is
// up to date, so without these the step would run on every build.
#pragma once

#include "pipeline/batch/batch.hpp"

namespace navbake::pipeline {

/// One rule, by which `stamp` depends on every file that was read, on the folders that a new asset may appear in, and
/// on the blobs.
[[nodiscard]] std::string stamp_rule(const std::filesystem::path& depfile, const std::filesystem::path& stamp,
                                     const BatchRequest& request, const BatchResult& result);

/// A rule for each blob.
[[nodiscard]] std::string blob_rules(const std::filesystem::path& depfile, const BatchRequest& request,
                                     const BatchResult& result);

/// If an input is newer than a blob that is up to date, gives all such blobs the present time.
void renew_blob_times(const BatchRequest& request, const BatchResult& result);

/// The source of each asset and, if the request asked for them, the other files that it was made from.
[[nodiscard]] std::vector<std::filesystem::path> inputs_of(const BatchRequest& request,
                                                           std::span<const Outcome> outcomes);

[[nodiscard]] std::vector<std::filesystem::path> blobs_of(const BatchRequest& request, const BatchResult& result);

}  // namespace navbake::pipeline
