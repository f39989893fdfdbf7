#include "pipeline/queries.hpp"

#include "kit/catch.hpp"

using namespace navbake;
using namespace navbake::test;

TEST_CASE("quoted numbers are read, and comments are passed over") {
    const auto queries = pipeline::parse_queries(
        "#TODO\n#1 2 3 4 5 6\n# N/A\n#OLD 1 2 3 4 5 6\n\"1\",\"2.5\",\" 3\",4,5,\"-6\",\"\" # \"last\n", "q.csv");
    REQUIRE(queries.size() == 1);
    CHECK(to_string(queries[0].from) + " " + to_string(queries[0].to) == "1,2.5,3 4,5,-6");
}

TEST_CASE("a spreadsheet's failed cell is an error, so that no later answer moves up") {
    for (const std::string row : {"#N/A,2,3,4,5,6", "#N/A", "#WERT!;#WERT!;3;4;5;6", "\"#REF!\",2,3,4,5,6",
                                  "1,2,#N/A,4,5,6", "\"1,5\",2,3,4,5"}) {
        const Error error = error_of([&] { return pipeline::parse_queries("1 2 3 4 5 6\n" + row, "q.csv"); });
        CHECK(error.code() == Exit::bad_input);
        CHECK(mentions(error.what(), "q.csv:2: "));
    }
}
