#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/program.hpp"
#include "kit/catch.hpp"
#include "support/files.hpp"

namespace navbake::test {
namespace {

/// Bakes parts/floor.nav, 12 m square about the origin, and plays a script that lies beside it.
std::vector<nlohmann::json> play(const std::string& script, std::string* recording = nullptr) {
    const TempFolder folder;
    std::filesystem::create_directory(folder / "parts");
    folder.write("floor.obj", "v -6 0 -6\nv -6 0 6\nv 6 0 6\nv 6 0 -6\nf 1 2 3 4\n");
    REQUIRE(run_navbake(folder, {"bake", "floor.obj", "--part", "-o", "parts/floor.nav"}).code == 0);
    folder.write("parts/script.jsonl", script);

    const Ran ran = run_navbake(folder, {"play", "parts/script.jsonl", "--record", "agents.csv"});
    REQUIRE(ran.code == 0);
    if (recording != nullptr) *recording = read_file(folder / "agents.csv");
    std::vector<nlohmann::json> answers;
    std::istringstream lines(ran.out);
    for (std::string line; std::getline(lines, line);)
        CHECK(answers.emplace_back(nlohmann::json::parse(line))["micros"] >= 0);
    return answers;
}

std::string statuses(const std::vector<nlohmann::json>& answers) {
    std::string text;
    for (const nlohmann::json& answer : answers)
        text += (text.empty() ? "" : " ") + answer["status"].get<std::string>();
    return text;
}

TEST_CASE("play answers each line of a script of edits and questions") {
    const std::string path = R"({"op": "path", "from": [0, 0, 0], "to": [0, 0, 12]})"
                             "\r\n";
    const auto answers = play("\xEF\xBB\xBF" + path + R"(
        {"op": "obstacle", "id": "wall", "box": [[7, 1, 6.5], [-7, 0, 5.5]]}
        {"op": "add", "id": "a", "blob": "floor.nav"}
        {"op": "add", "id": "b", "blob": "floor.nav", "position": [0, 0, 12], "rotation": [0, 90, 0]}
        )" + path + R"(
        {"op": "move", "id": "wall", "position": [3, 0, 0], "rotation": [0, 90, 0]}
        )" + path + R"(
        {"op": "obstacle", "id": "pit", "area": "Fire", "cylinder": {"from": [0, 0, 6], "to": [0, 1, 6], "radius": 1}}
        {"op": "close", "name": "pit"}
        )" + path + R"(
        {"op": "open", "name": "fire"}
        )" + path + R"(
        {"op": "remove", "id": "b"}
        )" + path);
    REQUIRE(statuses(answers) == "off_mesh ok ok ok no_path ok ok ok ok ok ok ok ok off_mesh");
    CHECK(answers[6]["length"].get<double>() == Approx(12));
    CHECK(answers[9]["length"].get<double>() == Approx(12.45).epsilon(0.01));
    CHECK(answers[11]["links"].empty());
    CHECK(answers[11]["stretches"][1]["area"] == "fire");
    CHECK(answers[11]["length"].get<double>() == Approx(12));
}

TEST_CASE("play moves agents and formations, and records them") {
    std::string recording;
    const auto answers = play(R"({"op": "step", "seconds": 1}
        {"op": "add", "id": "a", "blob": "floor.nav"}
        {"op": "agent", "id": "x", "position": [-4, 0, 0], "target": [4, 0, 0], "speed": 2}
        {"op": "agent", "id": "y, z", "position": [4, 0, 3], "radius": 0.8}
        {"op": "step", "seconds": 1}
        {"op": "obstacle", "id": "crate", "box": [[0, 0, -2], [1, 1, 2]]}
        {"op": "step", "seconds": 9}
        {"op": "formation", "id": "pair", "agents": ["x", "y, z"], "target": [4, 0, -4], "columns": 1, "spacing": 2}
        {"op": "step", "seconds": 9}
        {"op": "remove", "id": "x"}
        {"op": "move", "id": "y, z", "position": [-3, 0, 3]}
        {"op": "step", "seconds": 0})",
                              &recording);

    REQUIRE(statuses(answers) == "ok ok ok ok ok ok ok ok ok ok ok ok");
    CHECK(answers[0]["agents"].empty());
    CHECK(answers[4]["agents"]["x"][0].get<double>() == Approx(-2.2).margin(0.1));
    CHECK(answers[6]["agents"]["x"][0].get<double>() == Approx(4));
    CHECK(answers[6]["states"] == nlohmann::json{{"x", "arrived"}, {"y, z", "idle"}});
    CHECK(answers[8]["agents"]["x"][2].get<double>() == Approx(-4).margin(0.1));
    CHECK(answers[8]["agents"]["y, z"][2].get<double>() == Approx(-2).margin(0.1));
    CHECK(answers[11]["agents"].size() == 1);
    CHECK(recording.starts_with("time,id,x,y,z,state\n1,x,-2."));
    CHECK(mentions(recording, "\n19,\"y, z\",-3,"));
}

TEST_CASE("a line that fails names its cause, changes nothing, and the script goes on") {
    const std::vector<std::pair<std::string, std::string>> faults{
        {R"({"op": "add", "id": "a", "blob": "floor.nav"})", "is in use"},
        {R"({"op": "add", "id": "b", "blob": "missing.nav"})", "missing.nav"},
        {R"({"op": "move", "id": "a", "positon": [0, 9, 0]})", R"(the nearest valid key is "position")"},
        {R"({"op": "move", "id": "a", "position": [0, 9, 0], "rotation": [0, 0, 0, 0]})", "quaternion"},
        {R"({"op": "move", "id": "a", "position": [9e8, 0, 0]})", "100,000 km"},
        {R"({"op": "remove", "id": "nobody"})", "nothing has the id"},
        {R"({"op": "obstacle", "id": "c", "box": [[0, 0, 0]]})", "two opposite corners"},
        {R"({"op": "path", "from": [0, 0]})", "[x, y, z]"},
        {R"({"op": "close", "name": "door"})", "no area type"},
        {R"({"op": "agent", "id": "a", "position": [0, 0, 0]})", "is in use"},
        {R"({"op": "agent", "id": "x", "position": [90, 0, 0]})", "no navigable space"},
        {R"({"op": "agent", "id": "x", "position": [0, 0, 0], "target": [1]})", "[x, y, z]"},
        {R"({"op": "agent", "id": "x", "position": [0, 0, 0], "speed": -1})", "a number from 0"},
        {R"({"op": "agent", "id": "x", "target": [0, 0, 0]})", R"("position" is missing)"},
        {R"({"op": "formation", "id": "f", "agents": ["x"], "target": [0, 0, 0]})", "no agent has the id"},
        {R"({"op": "step", "seconds": -1})", "a number from 0"},
        {R"({"op": "fly"})", "add, move"},
        {R"({"op": "add",)", "no JSON"},
        {std::string(100000, '['), "too deep"},
    };
    std::string script = faults[0].first + "\n";
    for (const auto& [line, cause] : faults) script += line + "\n";
    const auto answers = play(script + R"({"op": "path", "from": [-3, 0, 0], "to": [3, 0, 0]})");

    REQUIRE(answers.size() == faults.size() + 2);
    for (std::size_t i = 0; i < faults.size(); ++i) {
        const std::string message = answers[i + 1].value("message", "");
        CAPTURE(message);
        CHECK(answers[i + 1]["status"] == "error");
        CHECK(mentions(message, "line " + std::to_string(i + 2) + ": "));
        CHECK(mentions(message, faults[i].second));
    }
    CHECK(answers.back()["length"].get<double>() == Approx(6));
}

}  // namespace
}  // namespace navbake::test
