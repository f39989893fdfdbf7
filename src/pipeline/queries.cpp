#include "pipeline/queries.hpp"

#include <fmt/core.h>

#include "support/error.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace navbake::pipeline {

std::vector<PathQuery> parse_queries(std::string_view text, const std::filesystem::path& file) {
    constexpr std::string_view kGaps = " \t,;";
    std::vector<PathQuery> queries;
    std::vector<double> numbers;
    for (std::size_t number = 1; !text.empty(); ++number) {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(text.size(), line.size() + 1));
        line = line.substr(0, line.find('#'));
        const auto refuse = [&](const std::string& cause) {
            return Error(Exit::bad_input,
                         fmt::format("{}:{}: {}; write a start and an end as six numbers with decimal points",
                                     file.string(), number, cause));
        };

        numbers.clear();
        for (std::size_t at = line.find_first_not_of(kGaps); at != std::string_view::npos;) {
            const std::string_view word = line.substr(at, line.find_first_of(kGaps, at) - at);
            const std::optional<double> value = parse_number(word);
            if (!value) throw refuse(fmt::format("'{}' is not a number", word.substr(0, 40)));
            numbers.push_back(*value);
            at = line.find_first_not_of(kGaps, at + word.size());
        }
        if (numbers.empty()) continue;
        if (numbers.size() != 6) throw refuse(fmt::format("the line has {} numbers", numbers.size()));
        queries.push_back({{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}});
    }
    return queries;
}

std::vector<PathQuery> read_queries(const std::filesystem::path& file) {
    return parse_queries(read_text(file == "-" ? "/dev/stdin" : file), file);
}

}  // namespace navbake::pipeline
