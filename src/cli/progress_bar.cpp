#include "cli/progress_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cli/log.hpp"

namespace navbake::cli {
namespace {

constexpr int kBarWidth = 24;
constexpr double kSecondsPerDrawing = 0.1;

std::string time_left(double spent, double share) {
    if (share <= 0) return "";
    const auto seconds = static_cast<int>(std::min(std::ceil(spent * (1 - share) / share), 1e6));
    return fmt::format("{}:{:02} left", seconds / 60, seconds % 60);
}

}  // namespace

ProgressBar::~ProgressBar() { show_status(""); }

void ProgressBar::update(std::string_view stage, double share, std::string_view detail) {
    const std::lock_guard lock(mutex_);
    const double now = clock_.seconds();
    if (stage != stage_ || share == 0) {
        stage_ = stage;
        stage_start_ = now;
        share_ = 0;
    }
    // Threads report out of order.
    share_ = std::clamp(share, share_, 1.0);
    if (now < next_drawing_) return;
    next_drawing_ = now + kSecondsPerDrawing;

    const std::string filled(static_cast<std::size_t>(share_ * kBarWidth), '#');
    show_status(fmt::format("{} [{:.<{}}] {:3.0f}%  {}  {}", stage, filled, kBarWidth, std::floor(share_ * 100),
                            time_left(now - stage_start_, share_), detail));
}

}  // namespace navbake::cli
