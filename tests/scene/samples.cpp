#include "samples.hpp"

#include <fmt/core.h>

namespace navbake::test {

scene::Imported import_path(const std::filesystem::path& path, const scene::ImportSettings& settings) {
    return scene::import_files({&path, 1}, settings);
}

scene::Imported import_bytes(const std::string& name, std::string_view bytes, const scene::ImportSettings& settings) {
    return import_path(TempFolder().write(name, bytes), settings);
}

void check_refusal(const std::string& name, std::string_view bytes, std::string_view cause, Exit code) {
    INFO("expected " << cause << " of " << bytes.size() << " bytes");
    const Error error = error_of([&] { import_bytes(name, bytes); });
    INFO(error.what());
    CHECK(error.code() == code);
    CHECK(mentions(error.what(), name));
    CHECK(mentions(error.what(), cause));
}

std::string warnings_of(const scene::Imported& imported) {
    std::string text;
    for (const Warning& warning : imported.warnings) text += warning.message + "\n";
    return text;
}

std::string extent_of(std::span<const Triangle> triangles) {
    const Box box = bounds_of(triangles);
    return to_string(box.lo) + " " + to_string(box.hi);
}

double area_of(std::span<const Triangle> triangles) {
    double sum = 0;
    for (const Triangle& triangle : triangles) sum += area(triangle);
    return sum;
}

std::string obj_of(std::string_view name, std::span<const Triangle> triangles) {
    std::string text = fmt::format("o {}\n", name);
    for (const Triangle& triangle : triangles) {
        for (const Vec3& p : triangle) text += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
        text += "f -3 -2 -1\n";
    }
    return text;
}

std::string obj_box(std::string_view name, Vec3 lo, Vec3 hi) { return obj_of(name, box_triangles({lo, hi})); }

std::string stl_of(std::span<const Triangle> triangles, bool binary) {
    std::string out = "solid part\n";
    if (binary) out += std::string(80 - out.size(), ' ') + bytes_of<std::uint32_t>({std::uint32_t(triangles.size())});
    for (const Triangle& triangle : triangles) {
        out += binary ? std::string(12, '\0') : "facet normal 0 0 0\nouter loop\n";
        for (const Vec3& p : triangle) {
            out += binary ? bytes_of<float>({float(p.x), float(p.y), float(p.z)})
                          : fmt::format("vertex {} {} {}\n", p.x, p.y, p.z);
        }
        out += binary ? std::string(2, '\0') : "endloop\nendfacet\n";
    }
    return binary ? out : out + "endsolid part\n";
}

std::string ply_of(std::span<const Triangle> triangles, std::string_view format) {
    const IndexedMesh mesh = weld(triangles);
    std::string out = fmt::format(
        "ply\nformat {} 1.0\ncomment a test\nelement vertex {}\nproperty double x\nproperty uchar red\n"
        "property double y\nproperty double z\nelement face {}\nproperty list uchar uint vertex_indices\nend_header\n",
        format, mesh.vertices.size(), mesh.faces.size());
    const auto put = [&](auto value) {
        std::string bytes = bytes_of(std::vector{value});
        if (format == "binary_big_endian") std::reverse(bytes.begin(), bytes.end());
        out += format == "ascii" ? fmt::format("{} ", +value) : bytes;
    };
    const char* const row_end = format == "ascii" ? "\n" : "";
    for (const Vec3& p : mesh.vertices) {
        put(p.x);
        put(std::uint8_t{13});
        put(p.y);
        put(p.z);
        out += row_end;
    }
    for (const auto& [a, b, c] : mesh.faces) {
        put(std::uint8_t{3});
        put(a);
        put(b);
        put(c);
        out += row_end;
    }
    return out;
}

std::string fbx_sample() {
    return R"(; FBX 7.4.0 project file
FBXHeaderExtension:  {
  FBXVersion: 7400
}
GlobalSettings:  {
  Properties70:  {
    P: "UpAxis", "int", "Integer", "",2
    P: "UnitScaleFactor", "double", "Number", "",1
  }
}
Objects:  {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *24 {
      a: 0,0,0,100,0,0,0,100,0,100,100,0,0,0,100,100,0,100,0,100,100,100,100,100
    }
    PolygonVertexIndex: *24 {
      a: 0,2,3,-2,4,5,7,-7,0,1,5,-5,2,6,7,-4,0,4,6,-3,1,3,7,-6
    }
  }
  Model: 2, "Model::plain", "Mesh" {
  }
  Model: 3, "Model::group", "Null" {
    Properties70:  {
      P: "Lcl Translation", "Lcl Translation", "", "A",1000,0,0
      P: "Lcl Rotation", "Lcl Rotation", "", "A",0,0,90
    }
  }
  Model: 4, "Model::mirrored", "Mesh" {
    Properties70:  {
      P: "Lcl Scaling", "Lcl Scaling", "", "A",-2,1,1
    }
  }
  Model: 5, "Model::tall", "Mesh" {
    Properties70:  {
      P: "Lcl Scaling", "Lcl Scaling", "", "A",1,1,3
    }
  }
  Model: 6, "Model::nav_seed", "Null" {
    Properties70:  {
      P: "Lcl Translation", "Lcl Translation", "", "A",0,0,500
    }
  }
}
Connections:  {
  C: "OO",2,0
  C: "OO",3,0
  C: "OO",4,3
  C: "OO",5,3
  C: "OO",6,3
  C: "OO",1,2
  C: "OO",1,4
  C: "OO",1,5
}
)";
}

std::string collada_sample() {
    return R"(<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit name="centimeter" meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="cube"><mesh>
  <source id="p">
    <float_array id="a" count="24">0 0 0 100 0 0 0 100 0 100 100 0 0 0 100 100 0 100 0 100 100 100 100 100</float_array>
    <technique_common><accessor source="#a" count="8" stride="3">
      <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
    </accessor></technique_common>
  </source>
  <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
  <polylist count="6"><input semantic="VERTEX" source="#v" offset="0"/>
    <vcount>4 4 4 4 4 4</vcount><p>0 2 3 1 4 5 7 6 0 1 5 4 2 6 7 3 0 4 6 2 1 3 7 5</p>
  </polylist>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene">
  <node name="plain"><instance_geometry url="#cube"/></node>
  <node name="group"><translate>1000 0 0</translate><rotate>0 0 1 90</rotate>
    <node name="mirrored"><scale>-2 1 1</scale><instance_geometry url="#cube"/></node>
    <node name="tall"><scale>1 1 3</scale><instance_geometry url="#cube"/></node>
    <node id="nav_seed"><translate>0 0 500</translate></node>
  </node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
)";
}

std::string glb_of(std::string_view members, std::string binary) {
    std::string json =
        fmt::format(R"({{"asset":{{"version":"2.0"}},"buffers":[{{"byteLength":{}}},{{"byteLength":1}}],{}}})",
                    binary.size(), members);
    json.resize((json.size() + 3) / 4 * 4, ' ');
    binary.resize((binary.size() + 3) / 4 * 4);
    const auto word = [](std::size_t value) { return bytes_of<std::uint32_t>({std::uint32_t(value)}); };
    return "glTF" + word(2) + word(28 + json.size() + binary.size()) + word(json.size()) + "JSON" + json +
           word(binary.size()) + std::string("BIN\0", 4) + binary;
}

GltfCube::GltfCube() {
    members = R"("bufferViews":[{"buffer":0,"byteLength":432}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":36,"type":"VEC3"}],
        "materials":[{"name":"steel"}],"images":[{"uri":"lost.png"}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}])";
    for (const Triangle& triangle : box_triangles({{0, 0, 0}, {1, 1, 1}})) {
        for (const Vec3& p : triangle) binary += bytes_of<float>({float(p.x), float(p.y), float(p.z)});
    }
}

std::string GltfCube::glb(std::string_view more) const { return glb_of(members + "," + std::string(more), binary); }

}  // namespace navbake::test
