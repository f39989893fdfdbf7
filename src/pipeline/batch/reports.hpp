#pragma once

#include "pipeline/batch/batch.hpp"

namespace navbake::pipeline {

/// The JSON file that `--report` writes for a batch. An asset that was up to date counts as cached.
[[nodiscard]] std::string batch_report(const BatchResult& result, double seconds);

/// JUnit XML with a test case for each asset.
[[nodiscard]] std::string junit_report(const BatchResult& result, double seconds);

}  // namespace navbake::pipeline
