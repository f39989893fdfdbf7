#include "blob/write.hpp"
#include "cli/program.hpp"
#include "inspect/blobs.hpp"
#include "kit/catch.hpp"
#include "support/files.hpp"

namespace navbake::test {
namespace {

TEST_CASE("the Python reader in the format reference reads what flatc makes of a blob") {
    const std::string page = read_file(project_file("docs/format.md"));
    const std::size_t start = page.find('\n', page.find("```python"));
    blob::Model model = floor_plan({"#.#"});
    model.layers[0].removed = {0};
    const TempFolder folder;
    folder.write("polygons.py", page.substr(start, page.find("```", start) - start));
    folder.write("level.nav", blob::write(model));

    const std::string schema = project_file("schemas/navbake.fbs").string();
    REQUIRE(run_program(folder, {"flatc", "--json", "--strict-json", schema, "--", "level.nav"}).code == 0);
    CHECK(run_program(folder, {"python3", "polygons.py", "level.json"}).out ==
          "[[4.0, 0.0, 0.0], [4.0, 0.0, 2.0], [6.0, 0.0, 2.0], [6.0, 0.0, 0.0]]\n");
}

}  // namespace
}  // namespace navbake::test
