#include "samples/samples.hpp"

#include "kit/catch.hpp"
#include "kit/folders.hpp"
#include "samples/shapes.hpp"
#include "support/text.hpp"

namespace navbake::samples {

TEST_CASE("the meshes in data are what the generator writes") {
    for (const auto& [name, text] : all_samples()) {
        INFO(name << " is out of date: build the target `samples`");
        const bool is_current = read_text(test::project_file("data") / name) == text;
        CHECK(is_current);
    }
}

TEST_CASE("lofted shapes are closed and face outwards") {
    // A square whose corners lie at radius r has the area 2 r r.
    CHECK(signed_volume(loft(turned({{2, 5}, {2, 0}}, 4))) == Approx(40));
    CHECK(signed_volume(loft_loop(turned({{1, 0}, {2, 0}, {2, 5}, {1, 5}}, 4))) == Approx(30));
}

}  // namespace navbake::samples
