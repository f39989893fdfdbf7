#include "support/text.hpp"

#include "kit/catch.hpp"
#include "kit/folders.hpp"

namespace navbake {

using namespace std::string_literals;

TEST_CASE("a byte order mark states the encoding") {
    // The letter a, the euro sign, a character outside the basic plane, and CRLF.
    const std::string text = "a\xE2\x82\xAC\xF0\x9F\x9A\x80\n";
    CHECK(decode_text("\xFF\xFE\x61\0\xAC\x20\x3D\xD8\x80\xDE\r\0\n\0"s) == text);
    CHECK(decode_text("\xFE\xFF\0\x61\x20\xAC\xD8\x3D\xDE\x80\0\r\0\n"s) == text);
    CHECK(decode_text("\xEF\xBB\xBF" + text) == text);
    CHECK(decode_text("\xFF\xFE").empty());
}

TEST_CASE("text without a mark keeps its bytes, apart from line ends") {
    CHECK(decode_text("caf\xE9\r\n1\r2\n") == "caf\xE9\n1\n2\n");
}

TEST_CASE("UTF-16 without a mark, or with an unpaired surrogate, is refused by name") {
    const test::TempFolder folder;
    for (const std::string& bytes : {"a\0=\0"s, "\0a\0="s, "\xFF\xFE\x3D\xD8\x61\0"s}) {
        const Error error = test::error_of([&] { return read_text(folder.write("pairs.txt", bytes)); });
        CHECK(error.code() == Exit::bad_input);
        for (const char* part : {"pairs.txt: ", "UTF-16", "save it as UTF-8"})
            CHECK(test::mentions(error.what(), part));
    }
}

}  // namespace navbake
