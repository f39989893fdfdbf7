#pragma once

#include <mutex>
#include <string>

#include "support/stopwatch.hpp"

namespace navbake::cli {

/// A bar with the time remaining, on a terminal only. It stays hidden for short work, and is erased when destroyed.
class ProgressBar {
public:
    ~ProgressBar();

    /// `share` runs from 0 to 1 within each stage. It may be called from any thread, as often as is convenient.
    void update(std::string_view stage, double share, std::string_view detail = {});

private:
    std::mutex mutex_;
    Stopwatch clock_;
    std::string stage_;
    double stage_start_ = 0, share_ = 0;
    double next_drawing_ = 0.3;
};

}  // namespace navbake::cli
