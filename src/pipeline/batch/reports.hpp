#pragma once

#include "pipeline/batch/batch.hpp"

namespace navbake::pipeline {

/// What `--report` says of a batch. An asset that was up to date counts as cached.
[[nodiscard]] Value batch_report(const BatchResult& result, double seconds);

/// JUnit XML with a test case for each asset.
[[nodiscard]] std::string junit_report(const BatchResult& result, double seconds);

}  // namespace navbake::pipeline
