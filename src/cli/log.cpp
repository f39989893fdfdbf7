#include "cli/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <mutex>

#include "support/platform/console.hpp"

namespace navbake::cli {
namespace {

/// Names from a scene may hold anything, and must not send control codes to the terminal.
std::string printable(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (static_cast<unsigned char>(c) < 0x20 && c != '\n' && c != '\t') c = '?';
    }
    return result;
}

class Console {
public:
    Console() {
        plain_.set_pattern("%v");
        labelled_.set_pattern("%^%l:%$ %v");
    }

    void log(spdlog::level::level_enum level, std::string_view text) {
        const std::lock_guard lock(mutex_);
        if (!status_.empty()) draw("");
        (level == spdlog::level::info ? plain_ : labelled_).log(level, spdlog::string_view_t(printable(text)));
        if (!status_.empty()) draw(status_);
    }

    void hide_remarks() {
        plain_.set_level(spdlog::level::off);
        has_status_line_ = false;
    }

    void show_status(std::string_view text) {
        const std::lock_guard lock(mutex_);
        if (!has_status_line_ || text == status_) return;
        status_ = printable(text);
        draw(status_);
    }

private:
    static void draw(const std::string& line) {
        // A line that wraps could not be erased.
        std::fprintf(stderr, "\r%.*s\033[K", platform::terminal_width().value_or(1) - 1, line.c_str());
    }

    spdlog::logger plain_{"plain", std::make_shared<spdlog::sinks::stderr_color_sink_st>()};
    spdlog::logger labelled_{"labelled", std::make_shared<spdlog::sinks::stderr_color_sink_st>()};
    std::mutex mutex_;
    bool has_status_line_ = platform::terminal_width().has_value();
    std::string status_;
};

Console& console() {
    static Console only;
    return only;
}

}  // namespace

void log_remark(std::string_view text) { console().log(spdlog::level::info, text); }
void log_warning(std::string_view text) { console().log(spdlog::level::warn, text); }
void log_error(std::string_view text) { console().log(spdlog::level::err, text); }
void hide_remarks() { console().hide_remarks(); }
void show_status(std::string_view text) { console().show_status(text); }

}  // namespace navbake::cli
