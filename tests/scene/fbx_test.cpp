#include <fmt/core.h>
#include <zlib.h>

#include "kit/random.hpp"
#include "samples.hpp"

using namespace navbake;
using namespace navbake::test;

namespace {

/// A text file in metres, whose geometry 1 is the unit cube.
struct Fbx {
    std::string definitions, objects, connections, cube_layers;

    Fbx& add(int id, int target, std::string_view type, std::string_view name, std::string_view subtype,
             std::string_view body) {
        objects += fmt::format("{}: {}, \"{}::{}\", \"{}\" {{\n{}\n}}\n", type, id, type, name, subtype, body);
        return connect(id, target);
    }

    Fbx& connect(int id, int target) {
        connections += fmt::format("C: \"OO\",{},{}\n", id, target);
        return *this;
    }

    Fbx& group(int id, int parent, std::string_view properties, std::string_view name = "group") {
        return add(id, parent, "Model", name, "Mesh", fmt::format("Properties70: {{\n{}}}", properties));
    }

    Fbx& cube(int id, int parent, std::string_view properties = {}, std::string_view name = "cube") {
        return group(id, parent, properties, name).connect(1, id);
    }

    [[nodiscard]] std::string text() const {
        return fmt::format(R"(FBXHeaderExtension: {{ FBXVersion: 7400 }}
            GlobalSettings: {{ Properties70: {{ P: "UnitScaleFactor", "double", "", "",100 }} }}
            Definitions: {{ {} }}
            Objects: {{
              Geometry: 1, "Geometry::", "Mesh" {{
                Vertices: *24 {{ a: 0,0,0,1,0,0,0,1,0,1,1,0
                  ,0,0,1,1,0,1,0,1,1,1,1,1 }}
                PolygonVertexIndex: *24 {{ a: 0,2,3,-2,4,5,7,-7,0,1,5,-5,2,6,7,-4,0,4,6,-3,1,3,7,-6 }}
                {} }}
              {} }}
            Connections: {{ {} }})",
                           definitions, cube_layers, objects, connections);
    }

    [[nodiscard]] std::vector<Triangle> triangles() const { return import_bytes("a.fbx", text()).scene.triangles; }
    [[nodiscard]] std::string extent() const { return extent_of(triangles()); }
};

std::string property(std::string_view name, std::string_view values) {
    return fmt::format("P: \"{}\", \"\", \"\", \"\",{}\n", name, values);
}

std::string property(std::string_view name, Vec3 v) { return property(name, fmt::format("{},{},{}", v.x, v.y, v.z)); }

/// Writes records in binary, with offsets of the type `Size`.
template <class Size>
struct BinaryFbx {
    std::string bytes =
        std::string("Kaydara FBX Binary  \0\x1A\0", 23) + bytes_of<std::uint32_t>({sizeof(Size) == 8 ? 7500U : 7400U});

    static std::string id(std::int64_t value) { return "L" + bytes_of<std::int64_t>({value}); }
    static std::string text(const std::string& value) {
        return "S" + bytes_of<std::uint32_t>({std::uint32_t(value.size())}) + value;
    }

    template <class T>
    static std::string array(char type, const std::vector<T>& values, bool deflate) {
        std::string data = bytes_of(values);
        if (deflate) {
            uLongf size = compressBound(data.size());
            std::string packed(size, '\0');
            compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<Bytef*>(data.data()),
                     data.size());
            data = packed.substr(0, size);
        }
        return type + bytes_of<std::uint32_t>({std::uint32_t(values.size()), deflate, std::uint32_t(data.size())}) +
               data;
    }

    void end_list() { bytes.append(3 * sizeof(Size) + 1, '\0'); }

    void record(const std::string& name, const std::vector<std::string>& values,
                const std::function<void()>& children = {}) {
        std::string joined;
        for (const std::string& value : values) joined += value;
        const std::size_t start = bytes.size();
        bytes += bytes_of<Size>({0, Size(values.size()), Size(joined.size())}) + char(name.size()) + name + joined;
        if (children) {
            children();
            end_list();
        }
        bytes.replace(start, sizeof(Size), bytes_of<Size>({Size(bytes.size())}));
    }

    /// One triangle called `Floor`, in centimetres.
    explicit BinaryFbx(bool deflate) {
        record("Objects", {}, [&] {
            record("Geometry", {id(1), text(""), text("Mesh")}, [&] {
                record("Vertices",
                       {array<double>('d', {0, 0, 540000024, 0, 0, 540000124, 100, 0, 540000024}, deflate)});
                record("PolygonVertexIndex", {array<std::int32_t>('i', {0, 1, -3}, deflate)});
            });
            record("Model", {id(1LL << 60), text(std::string("Floor\0\1Model", 12)), text("Mesh")});
        });
        record("Connections", {}, [&] {
            record("C", {text("OO"), id(1), id(1LL << 60)});
            record("C", {text("OO"), id(1LL << 60), id(0)});
        });
        end_list();
    }
};

}  // namespace

TEST_CASE("Binary FBX is read with either width of offset, and refused wherever it is cut") {
    for (const std::string& bytes : {BinaryFbx<std::uint32_t>(false).bytes, BinaryFbx<std::uint64_t>(true).bytes}) {
        const scene::Scene scene = import_bytes("a.fbx", bytes).scene;
        CHECK(extent_of(scene.triangles) == "0,0,5400000.24 1,0,5400001.24");
        CHECK(scene.objects.at(0).name == "Floor");
        for (std::size_t size = 18; size < bytes.size(); size += 7)
            check_refusal("a.fbx", bytes.substr(0, size), "cut short");
    }
}

TEST_CASE("An FBX transform keeps double precision") {
    CHECK(Fbx().cube(2, 0, property("Lcl Translation", "0,0,5400000.24")).extent() == "0,0,5400000.24 1,1,5400001.24");
}

TEST_CASE("A geometric transform moves a model's own geometry, and not its children") {
    const std::string geometric = property("GeometricTranslation", "6,0,0") + property("GeometricScaling", "2,1,1") +
                                  property("GeometricRotation", "0,0,90");
    const scene::Scene scene = import_bytes("a.fbx", Fbx().cube(2, 0, geometric).cube(3, 2).text()).scene;
    CHECK(extent_of(std::span(scene.triangles).first(12)) == "5,0,0 6,2,1");
    CHECK(extent_of(std::span(scene.triangles).last(12)) == "0,0,0 1,1,1");
}

TEST_CASE("An FBX model inherits scale as its inherit type says") {
    const auto file = [](const std::string& inherit) {
        return Fbx()
            .group(2, 0, property("Lcl Scaling", "2,2,2"))
            .group(3, 2, property("Lcl Scaling", "3,1,1"))
            .cube(4, 3, property("Lcl Translation", "1,0,0") + property("Lcl Rotation", "0,0,90") + inherit);
    };
    CHECK(file(property("InheritType", "0")).extent() == "4,0,0 6,6,2");
    CHECK(file(property("InheritType", "1")).extent() == "0,0,0 6,2,2");
    CHECK(file(property("InheritType", "2")).extent() == "4,0,0 6,2,2");

    Fbx with_template = file("");
    with_template.definitions =
        fmt::format(R"(ObjectType: "Model" {{ PropertyTemplate: "FbxNode" {{ Properties70: {{ {} }} }} }})",
                    property("InheritType", "1"));
    CHECK(with_template.extent() == "0,0,0 6,2,2");
}

TEST_CASE("Pivots, offsets and rotation orders of FBX compose as the product in the SDK's manual") {
    Random random(1);
    const auto any = [&](double most) { return random.within({Vec3::all(-most), Vec3::all(most)}); };
    const auto move = Transform::translation;
    Fbx file;
    Transform world;
    constexpr std::array kOrders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    for (int order = 0; order < 6; ++order) {
        const Vec3 t = any(5), r = any(180), s = any(0.5) + Vec3{-1, 1, 1}, pre = any(180), post = any(180);
        const Vec3 r_offset = any(2), r_pivot = any(2), s_offset = any(2), s_pivot = any(2);
        Transform turn;
        for (const char axis : std::string_view(kOrders[order])) {
            turn = Transform::rotation({axis == 'x' ? r.x : 0, axis == 'y' ? r.y : 0, axis == 'z' ? r.z : 0}) * turn;
        }
        world = world * move(t) * move(r_offset) * move(r_pivot) * Transform::rotation(pre) * turn *
                Transform::rotation(post).inverse() * move(-r_pivot) * move(s_offset) * move(s_pivot) *
                Transform::scaling(s) * move(-s_pivot);
        file.cube(order + 2, order == 0 ? 0 : order + 1,
                  property("Lcl Translation", t) + property("Lcl Rotation", r) + property("Lcl Scaling", s) +
                      property("PreRotation", pre) + property("PostRotation", post) +
                      property("RotationOffset", r_offset) + property("RotationPivot", r_pivot) +
                      property("ScalingOffset", s_offset) + property("ScalingPivot", s_pivot) +
                      property("RotationOrder", std::to_string(order)) + property("InheritType", "1"));
        const std::vector<Triangle> all = file.triangles();
        const Box found = bounds_of(std::span(all).last(12)), expected = world(Box{{0, 0, 0}, {1, 1, 1}});
        CHECK(distance(found.lo, expected.lo) + distance(found.hi, expected.hi) < 1e-9);
        CHECK(signed_volume(std::span(all).last(12)) == Approx(std::abs(world.determinant())));
    }
}

TEST_CASE("Each FBX instance has its own materials") {
    Fbx file;
    file.cube(2, 0).cube(3, 0, property("Lcl Translation", "5,0,0"));
    file.add(10, 2, "Material", "nav_ignore", "", "").add(11, 3, "Material", "stone", "", "");
    CHECK(file.extent() == "5,0,0 6,1,1");

    // The first model has no second material.
    file.cube_layers =
        R"(LayerElementMaterial: 0 { MappingInformationType: "ByPolygon" Materials: *6 { a: 0,0,0,1,0,0 } })";
    const std::vector<Triangle> triangles = file.connect(10, 3).triangles();
    REQUIRE(triangles.size() == 12);
    CHECK(extent_of(std::span(triangles).first(2)) == "0,1,0 1,1,1");
}

TEST_CASE("FBX skins and blend shapes are in their saved pose") {
    Fbx skinned;
    skinned.cube(2, 0, property("Lcl Translation", "9,9,9"));
    skinned.group(3, 0, property("Lcl Translation", "0,4,0") + property("Lcl Scaling", "-1,1,1"));
    skinned.add(10, 1, "Deformer", "", "Skin", "").connect(3, 11);
    skinned.add(11, 10, "Deformer", "", "Cluster",
                R"(Indexes: *8 { a: 0,1,2,3,4,5,6,7 } Weights: *8 { a: 1,1,1,1,1,1,1,1 }
        Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,2,1 })");
    CHECK(skinned.extent() == "-1,4,2 0,5,3");
    CHECK(signed_volume(skinned.triangles()) == Approx(1));

    Fbx shaped;
    shaped.cube(2, 0).add(10, 1, "Deformer", "", "BlendShape", "");
    shaped.add(11, 10, "Deformer", "", "BlendShapeChannel", "DeformPercent: 75 FullWeights: *2 { a: 50,100 }");
    shaped.add(12, 11, "Geometry", "", "Shape", "Indexes: *1 { a: 7 } Vertices: *3 { a: 0,2,0 }");
    shaped.add(13, 11, "Geometry", "", "Shape", "Indexes: *1 { a: 7 } Vertices: *3 { a: 0,6,0 }");
    CHECK(shaped.extent() == "0,0,0 1,5,1");
}

TEST_CASE("What an FBX holds that is not read is refused by name") {
    Fbx file;
    file.cube(2, 0).group(3, 0, "", "Dome").add(4, 3, "Geometry", "", "NurbsSurface", "");
    check_refusal("a.fbx", file.text(), "'Dome': geometry of the kind 'NurbsSurface' is not read");
    CHECK(import_bytes("a.fbx", file.text(), {.ignore = {"dome"}}).scene.triangles.size() == 12);
    check_refusal("a.fbx", "FBXHeaderExtension: { FBXVersion: 6100 }", "FBX 6.1, which is not read");
    check_refusal("a.fbx", Fbx().cube(2, 3).cube(3, 2).text(), "its own ancestor");
}
