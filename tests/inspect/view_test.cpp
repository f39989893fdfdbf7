#include <unistd.h>

#include "blob/write.hpp"
#include "cli/program.hpp"
#include "inspect/blobs.hpp"
#include "kit/catch.hpp"
#include "support/files.hpp"

namespace navbake::test {
namespace {

/// The page's text once its scripts have run.
std::string open_in_chromium(const TempFolder& folder, const std::string& page) {
    Arguments command{"chromium",
                      "--headless",
                      "--disable-quic",
                      "--no-first-run",
                      "--disable-background-networking",
                      "--disable-component-update",
                      "--disable-sync",
                      "--use-angle=swiftshader",
                      "--enable-unsafe-swiftshader",
                      "--window-size=900,600",
                      "--virtual-time-budget=20000",
                      "--dump-dom",
                      "--user-data-dir=" + (folder / "profile").string(),
                      "file://" + folder.write("driven.html", page).string()};
    // Chromium refuses to start as root with its sandbox.
    if (geteuid() == 0) command.emplace_back("--no-sandbox");
    const Ran ran = run_program(folder, command);
    INFO(ran.err);
    REQUIRE(ran.code == 0);
    return ran.out;
}

TEST_CASE("a click in the viewer shows the region's record, with names as text") {
    blob::Model model = floor_plan({"...", "#~#"});
    model.layers.push_back(flight_boxes({{{0, 0, 0}, {10, 4, 10}}, {{0, 4, 0}, {10, 8, 10}}}).layers[0]);
    for (blob::Layer& layer : model.layers) {
        layer.frames[0].to_layer.origin = {1e6, 0, 0};
        layer.bounds = layer.bounds.moved({1e6, 0, 0});
    }
    model.up = Axis::z;
    model.parts = {{"</script><img src=x>"}};
    model.notes = {{"<!--<script> is open", Vec3{1e6, 0, 0}}};
    const TempFolder folder;
    folder.write("a.nav", blob::write(model));
    folder.write("queries.txt", "3 1000001 0  3 1000005 0\n0 0 0  1 1 1\n");
    REQUIRE(run_navbake(folder, {"view", "a.nav", "--queries", "queries.txt", "-o", "a.html"}).code == 0);

    const std::string page = read_file(folder / "a.html");
    CHECK_FALSE(mentions(page, "<script src"));
    const std::string driver = read_file(project_file("tests/inspect/drive_viewer.js"));
    const std::string shown = open_in_chromium(folder, page + "<script>" + driver + "</script>");
    INFO(shown.substr(0, 2000));
    CHECK(mentions(shown,
                   "middle: Region 1|Component|0|Area type|water|Part|&lt;/script&gt;&lt;img src=x&gt;|"
                   "Area|4.00 m²|Centre|3,1000003,0|Links|"));
    CHECK(mentions(shown, "link: Region 0|Component|0|Area type|default|"));
    CHECK(mentions(shown, "sky: ;hidden: ;"));
    CHECK(mentions(shown, "Volume|400.00 m³|Centre|5,1000005,2|Links|1;high section: "));
    CHECK(mentions(shown, "Volume|400.00 m³|Centre|5,1000005,6|Links|0;errors: 0; images: 0;"));
    CHECK(mentions(shown, "query 2: off_mesh to 1,1,1 (at 0,0,0)&lt;!--&lt;script&gt; is open (at 0,1000000,0)"));
}

}  // namespace
}  // namespace navbake::test
