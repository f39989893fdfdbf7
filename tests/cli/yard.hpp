#pragma once
// A yard of 20 by 20 m, parted at x = 10 by a wall 3 m high that has a doorway from z = 9 to 11.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/assets.hpp"
#include "cli/program.hpp"
#include "geometry/triangle.hpp"
#include "kit/catch.hpp"
#include "support/json.hpp"

namespace navbake::test {

inline std::string box_obj(std::string_view name, const Box& box) {
    std::string text = fmt::format("o {}\n", name);
    for (const Triangle& triangle : box_triangles(box)) {
        for (const Vec3& corner : triangle) text += fmt::format("v {} {} {}\n", corner.x, corner.y, corner.z);
        text += "f -3 -2 -1\n";
    }
    return text;
}

inline std::string yard_obj() {
    return floor_obj(20) + box_obj("wall", {{9.8, 0, 0}, {10.2, 3, 9}}) +
           box_obj("wall", {{9.8, 0, 11}, {10.2, 3, 20}});
}

constexpr Box kDoorway{{9.9, 0, 9}, {10.1, 3, 11}};
constexpr const char* kDoorSection = "[[volume]]\nname = 'door_01'\nbox = [[10, 0, 9], [10, 3, 11]]\n";
/// Over the wall, from one side of `cross` to the other.
constexpr const char* kLinkSection = "[[link]]\nname = 'zip'\nfrom = [8, 0, 3]\nto = [12, 0, 3]\n";

/// Runs navbake, which must succeed.
inline Ran must_run(const TempFolder& folder, const Arguments& arguments) {
    Ran ran = run_navbake(folder, arguments);
    INFO(ran.err << ran.out);
    REQUIRE(ran.code == 0);
    return ran;
}

/// The length of a path, or -1 if there is none.
inline double path_length(const TempFolder& folder, const std::string& blob, const std::string& from,
                          const std::string& to, Arguments flags = {}) {
    flags.insert(flags.begin(), {"path", blob, "--from", from, "--to", to});
    const Ran ran = run_navbake(folder, flags);
    INFO(ran.err);
    REQUIRE(ran.code <= 1);
    return ran.code == 0 ? Json::parse(ran.out)["length"].get<double>() : -1;
}

/// 10 m over the wall, and about 17 m through the doorway.
inline double cross(const TempFolder& folder, const std::string& blob, const Arguments& flags = {}) {
    return path_length(folder, blob, "5,0,3", "15,0,3", flags);
}

}  // namespace navbake::test
