#pragma once
// Assemblies of parts made of boxes, merged and baked whole through the pipeline.

#include <fmt/core.h>

#include "blob/file.hpp"
#include "geometry/triangle_tree.hpp"
#include "kit/catch.hpp"
#include "kit/folders.hpp"
#include "pipeline/bake.hpp"
#include "runtime/query.hpp"

namespace navbake::test {

struct Site {
    TempFolder folder;
    pipeline::Settings settings;
    /// Every placed triangle, worked out without the merge.
    std::vector<Triangle> triangles;

    /// Writes NAME.obj, with an object for each box.
    void model(const std::string& name, const std::vector<Box>& boxes, const std::string& extra = "") {
        std::string text;
        for (const Box& box : boxes) text += fmt::format("o box{}\n", text.size()) + obj_text(box);
        folder.write(name + ".obj", text + extra);
        boxes_[name] = boxes;
    }

    static std::string obj_text(const Box& box) {
        std::string text;
        for (const Triangle& t : box_triangles(box)) {
            for (const Vec3& p : t) text += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
            text += "f -3 -2 -1\n";
        }
        return text;
    }

    /// Writes NAME.nav.
    void bake_part(const std::string& name, pipeline::Settings own, bool part = true) const {
        own.part = part;
        folder.write(name + ".nav", pipeline::bake({.inputs = {folder / (name + ".obj")}, .settings = own}).blob);
    }

    void place(const std::filesystem::path& file, Vec3 at, Vec3 degrees = {}) {
        text_ +=
            fmt::format("[[part]]\nname = \"p{}\"\nsource = \"{}\"\nposition = [{}, {}, {}]\nrotation = [{}, {}, {}]\n",
                        ++count_, file.string(), at.x, at.y, at.z, degrees.x, degrees.y, degrees.z);
        for (const Box& box : boxes_[file.stem().string()]) {
            for (const Triangle& t : box_triangles(box))
                triangles.push_back((Transform::translation(at) * Transform::rotation(degrees))(t));
        }
    }

    pipeline::Baked build(bool merge = true, bool hull = false) const {
        return pipeline::bake(
            {.inputs = {folder.write("site.toml", text_)}, .settings = settings, .hull = hull, .merge = merge});
    }
    blob::File merged() const { return blob::File::of(build().blob); }
    blob::File whole() const { return blob::File::of(build(false).blob); }

private:
    std::map<std::string, std::vector<Box>> boxes_;
    std::string text_;
    int count_ = 0;
};

/// The path's length, or -1 if there is none.
inline double path_length(const blob::File& file, Vec3 from, Vec3 to) {
    runtime::Query query(file.layer());
    const runtime::Path path = query.find_path(from, to);
    return path.status == runtime::Status::ok ? path.length : -1;
}

inline bool keeps_clear(const runtime::Path& path, const TriangleTree& source, double radius, Vec3 lift = {}) {
    const auto is_unsafe = [&](Vec3 a, Vec3 b) { return !source.is_clear(a + lift, b + lift, radius); };
    return std::adjacent_find(path.points.begin(), path.points.end(), is_unsafe) == path.points.end();
}

}  // namespace navbake::test
