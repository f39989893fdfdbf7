#include "format/fields.hpp"

#include <regex>

#include "kit/catch.hpp"
#include "kit/folders.hpp"
#include "support/files.hpp"

namespace navbake::test {
namespace {

/// For each match of `group`, its name and then the matches of `member` in its body.
std::vector<std::string> names_in(const char* file, const std::regex& group, const std::regex& member) {
    const std::string text = std::regex_replace(read_file(project_file(file)), std::regex("//.*"), "");
    std::vector<std::string> names;
    for (std::sregex_iterator found(text.begin(), text.end(), group), end; found != end; ++found) {
        names.push_back(found->str(1));
        const std::string body = found->str(2);
        names.insert(names.end(), std::sregex_token_iterator(body.begin(), body.end(), member, 1), {});
    }
    return names;
}

}  // namespace

TEST_CASE("the runtime's reader lists the schema's fields in the schema's order") {
    const auto in_schema =
        names_in("schemas/navbake.fbs", std::regex(R"(table (\w+) \{([^}]*))"), std::regex(R"((\w+):)"));
    CHECK(in_schema.size() > 100);
    CHECK(in_schema ==
          names_in("src/format/fields.hpp", std::regex(R"(enum class (\w+) [^{]*\{([^}]*))"), std::regex(R"((\w+))")));
}

}  // namespace navbake::test
