#include "support/text.hpp"

#include <algorithm>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/platform/files.hpp"

namespace navbake {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

void unify_line_ends(std::string& text) {
    std::size_t kept = text.find('\r');
    if (kept == std::string::npos) return;
    for (std::size_t at = kept; at < text.size(); ++at) {
        if (text[at] == '\r' && text[at + 1] == '\n') continue;
        text[kept++] = text[at] == '\r' ? '\n' : text[at];
    }
    text.resize(kept);
}

}  // namespace

std::string decode_text(std::string bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        std::optional<std::string> text = platform::utf16_to_utf8(std::move(bytes));
        if (!text)
            throw Error(Exit::bad_input,
                        "the text is not the UTF-16 that its byte order mark states; save it as UTF-8");
        bytes = std::move(*text);
    }
    while (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    if (std::string_view(bytes).substr(0, 2).find('\0') != std::string_view::npos) {
        throw Error(Exit::bad_input,
                    "a zero byte stands where the text should start, so the file is damaged, or is "
                    "UTF-16 without a byte order mark; save it as UTF-8");
    }
    unify_line_ends(bytes);
    return bytes;
}

std::string read_text(const std::filesystem::path& path) {
    std::string bytes = read_file(path);
    try {
        return decode_text(std::move(bytes));
    } catch (const Error& error) {
        throw Error(error.code(), path.string() + ": " + error.what());
    }
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\n\r";
    const std::size_t first = text.find_first_not_of(kBlanks);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(kBlanks) + 1 - first);
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    std::transform(result.begin(), result.end(), result.begin(), lower);
    return result;
}

bool matches_glob(std::string_view pattern, std::string_view text) {
    // On a mismatch, only the latest star needs to take one more character.
    std::size_t p = 0, t = 0, after_star = std::string_view::npos, star_end = 0;
    while (t < text.size()) {
        if (p < pattern.size() && pattern[p] == '*') {
            after_star = ++p;
            star_end = t;
        } else if (p < pattern.size() && (pattern[p] == '?' || lower(pattern[p]) == lower(text[t]))) {
            ++p;
            ++t;
        } else if (after_star != std::string_view::npos) {
            p = after_star;
            t = ++star_end;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

}  // namespace navbake
