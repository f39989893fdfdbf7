#include <nlohmann/json.hpp>

#include "pipeline/batch/reports.hpp"

#include "kit/catch.hpp"
#include "pipeline/side_outputs.hpp"
#include "support/json.hpp"

namespace navbake::pipeline {

TEST_CASE("names stay text in JUnit and JSON") {
    BatchResult result;
    result.outcomes.push_back(
        {"<a>&\"é\x01\xFF.obj", "a.nav", Outcome::Status::failed, "new", Error(Exit::bad_input, "</x>")});
    result.outcomes.push_back({"b.obj", "b.nav", Outcome::Status::restored});

    const std::string xml = junit_report(result, 1);
    CHECK(test::mentions(xml, "name=\"&lt;a&gt;&amp;&quot;é\uFFFD\uFFFD.obj\""));
    CHECK(test::mentions(xml, R"(<failure type="exit 3" message="&lt;/x&gt;">)"));
    CHECK(test::mentions(xml, R"(tests="2" failures="1")"));

    const Json report = Json::parse(batch_report(result, 1));
    CHECK(test::mentions(report.dump(), R"("baked":0,"cached":1,"failed":1)"));
    CHECK(report["assets"].at(0)["source"] == "<a>&\"é\x01\uFFFD.obj");
}

TEST_CASE("JSON keeps the order of its keys, and writes whole numbers without a point") {
    CHECK(json_text({{"z", 3.0}, {"a", Vec3{-0.0, 0.5, 1e15}}}) == R"({"z":3,"a":[0,0.5,1e+15]})");
}

TEST_CASE("a depfile escapes what Make would read as syntax") {
    const std::filesystem::path files[] = {"my ship.gltf", "$(x)#1:2.bin", "my ship.gltf"};
    CHECK(depfile_rule("a.d", "50%.nav", files) == R"(50\%.nav: \
  my\ ship.gltf \
  $$(x)\#1\:2.bin
$$(x)\#1\:2.bin:
)");
    CHECK(test::error_of([&] { return depfile_rule("a.d", "a.nav; echo", files); }).code() == Exit::cannot_write);
}

}  // namespace navbake::pipeline
