#pragma once
// Logs go to standard error, from any thread. Standard output is kept for results.

#include <string_view>

namespace navbake::cli {

void log_remark(std::string_view text);
void log_warning(std::string_view text);
void log_error(std::string_view text);

/// From now on, only warnings and errors are logged.
void hide_remarks();

/// On a terminal, shows a line below the log until the next call. Empty text takes it away. Elsewhere it does nothing.
void show_status(std::string_view text);

}  // namespace navbake::cli
