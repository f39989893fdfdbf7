#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace navbake::inspect {

/// `text` with a `?` for each control character, so that a name holds no line break or escape sequence.
[[nodiscard]] inline std::string one_line(std::string_view text) {
    std::string line(text);
    for (char& c : line) {
        if (static_cast<unsigned char>(c) < ' ' || c == '\x7F') c = '?';
    }
    return line;
}

/// Empty lines too, so that an index tells the line number.
[[nodiscard]] inline std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t at = 0; at < text.size(); at += lines.back().size() + 1) {
        lines.push_back(text.substr(at, std::min(text.find('\n', at), text.size()) - at));
    }
    return lines;
}

}  // namespace navbake::inspect
