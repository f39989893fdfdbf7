#include "cli/size_flag.hpp"

#include "geometry/elementary.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace navbake::cli {

Flag size_flag(Flag flag, std::optional<std::uint64_t>& bytes) {
    flag.take = [flag, &bytes](const std::string& text) {
        std::string digits = lower_case(text);
        double unit = 1 << 20;
        if (const std::size_t at = digits.find_first_of("kmgt"); at != std::string::npos) {
            const std::string rest = digits.substr(at + 1);
            unit = elementary::power(1024, int(std::string_view("kmgt").find(digits[at])) + 1);
            if (rest.empty() || rest == "b" || rest == "ib") digits.resize(at);
        }
        const double size = parse_number(digits).value_or(-1) * unit;
        if (size < flag.least || size > 1e18) refuse(flag, text, "a size such as 500M or 2G");
        bytes = static_cast<std::uint64_t>(size);
    };
    return flag;
}

}  // namespace navbake::cli
