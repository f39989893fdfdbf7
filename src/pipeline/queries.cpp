#include "pipeline/queries.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <span>

#include "support/error.hpp"
#include "support/numbers.hpp"
#include "support/platform/files.hpp"
#include "support/text.hpp"

namespace navbake::pipeline {

namespace {

/// The cells of a line, without their quotes.
std::vector<std::string_view> cells_of(std::string_view line) {
    constexpr std::string_view kGaps = " \t,;";
    std::vector<std::string_view> cells;
    for (std::size_t at = line.find_first_not_of(kGaps); at != std::string_view::npos;) {
        const std::size_t quote = line[at] == '"' ? line.find('"', at + 1) : std::string_view::npos;
        const std::size_t end = quote != std::string_view::npos ? quote + 1 : line.find_first_of(kGaps, at);
        const std::string_view cell =
            quote != std::string_view::npos ? line.substr(at + 1, quote - at - 1) : line.substr(at, end - at);
        if (!cell.empty()) cells.push_back(cell);
        at = line.find_first_not_of(kGaps, end);
    }
    return cells;
}

/// A spreadsheet writes `#N/A` or `#REF!` for a formula that failed, in the words of its language.
bool is_failed_cell(std::string_view cell) {
    return cell.size() > 1 && cell.starts_with('#') &&
           cell.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos && !parse_number(cell.substr(1));
}

/// Whether a line that starts with `#` is a spreadsheet's row, and no comment.
bool is_failed_row(std::span<const std::string_view> cells) {
    constexpr std::array<std::string_view, 9> kErrors{"#N/A",  "#VALUE!", "#REF!",   "#DIV/0!", "#NAME?",
                                                      "#NUM!", "#NULL!",  "#SPILL!", "#ERROR!"};
    if (cells.empty() || !is_failed_cell(cells[0])) return false;
    const auto is_value = [](std::string_view cell) { return is_failed_cell(cell) || parse_number(cell); };
    return (cells.size() == 6 || std::ranges::count(kErrors, cells[0]) > 0) && std::ranges::all_of(cells, is_value);
}

}  // namespace

std::vector<PathQuery> parse_queries(std::string_view text, const std::filesystem::path& file) {
    std::vector<PathQuery> queries;
    std::vector<double> numbers;
    for (std::size_t number = 1; !text.empty(); ++number) {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(text.size(), line.size() + 1));
        if (!is_failed_row(cells_of(line))) line = line.substr(0, line.find('#'));
        const auto refuse = [&](const std::string& cause) {
            return Error(Exit::bad_input,
                         fmt::format("{}:{}: {}; write a start and an end as six numbers with decimal points",
                                     file.string(), number, cause));
        };

        numbers.clear();
        for (const std::string_view word : cells_of(line)) {
            const std::optional<double> value = parse_number(word);
            if (!value) throw refuse(fmt::format("'{}' is not a number", word.substr(0, 40)));
            numbers.push_back(*value);
        }
        if (numbers.empty()) continue;
        if (numbers.size() != 6) throw refuse(fmt::format("the line has {} numbers", numbers.size()));
        queries.push_back({{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}});
    }
    return queries;
}

std::vector<PathQuery> read_queries(const std::filesystem::path& file) {
    return parse_queries(read_text(file == "-" ? platform::kStandardInput : file), file);
}

}  // namespace navbake::pipeline
