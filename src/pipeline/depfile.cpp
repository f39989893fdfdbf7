// Make and Ninja share only the escapes for a space, `#`, `:` and `$`. Make reads `%`, `=` and `[` as syntax unless
// they are escaped, while Ninja takes that backslash for a part of the name, and ends a name at `&` or a quote.

#include "pipeline/side_outputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/wording.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

/// Whether Make and Ninja read the same name from one spelling.
bool is_portable(std::string_view name) {
    constexpr std::string_view kSyntax = "\"%&'*;<=>?[\\^`|";
    const auto is_syntax = [&](unsigned char c) {
        return c < ' ' || c == 0x7F || kSyntax.find(char(c)) != std::string_view::npos;
    };
    // Make reads `~a` as a home folder and `a(b)` as the member of an archive.
    return std::ranges::none_of(name, is_syntax) && !name.starts_with('~') && !name.ends_with(')') &&
           !name.ends_with(':') && !name.ends_with(' ');
}

/// As Make reads it.
std::string escaped(std::string_view name) {
    std::string text;
    std::size_t backslashes = 0;
    for (const char c : name) {
        // Backslashes before an escape are doubled. Elsewhere they stand for themselves.
        if (std::string_view(" #:%").find(c) != std::string_view::npos) text.append(backslashes + 1, '\\');
        if (c == '$') text += '$';
        // No backslash keeps `=` from making an assignment of the line.
        text += c == '=' ? "$(strip =)" : std::string(1, c);
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return text;
}

/// Both tools follow a link to its file's time, and take a dangling one for a missing file.
fs::path link_to(const fs::path& file, const fs::path& depfile) {
    fs::path folder = is_stream(depfile) ? fs::path() : depfile.parent_path();
    if (!is_portable(folder.generic_string())) folder = proximate(folder);
    while (!is_portable(folder.generic_string())) folder = folder.parent_path();
    folder /= ".navbake-links";

    std::error_code failure;
    create_directories(folder, failure);
    check_written(folder, failure);
    // The last step stays as it is, since it may be a link that will lead elsewhere.
    const fs::path whole = absolute(file);
    const fs::path destination = relative(whole.parent_path(), folder) / whole.filename();
    fs::path link = folder / digest_of(destination.generic_string()).hex();
    create_symlink(destination, link, failure);
    if (failure != std::errc::file_exists) check_written(link, failure);
    return link;
}

}  // namespace

std::string depfile_rule(const fs::path& depfile, const fs::path& target, std::span<const fs::path> files) {
    if (target.generic_string().find_first_of("\n\r\t;|") != std::string::npos ||
        target.generic_string().ends_with('\\')) {
        throw Error(Exit::cannot_write,
                    fmt::format("a depfile cannot name {}; rename it without ; | tabs, line breaks or a final \\",
                                in_quotes(target.string())));
    }
    std::string rule = escaped(target.generic_string()) + ':', empty_rules;
    std::set<fs::path> seen;
    for (const fs::path& file : files) {
        if (!seen.insert(file).second) continue;
        const std::string name =
            escaped((is_portable(file.generic_string()) ? file : link_to(file, depfile)).generic_string());
        rule += " \\\n  " + name;
        if (seen.size() > 1) empty_rules += name + ":\n";
    }
    return rule + '\n' + empty_rules;
}

}  // namespace navbake::pipeline
