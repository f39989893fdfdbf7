#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/core.h>
#include <meshoptimizer.h>

#include "samples.hpp"
#include "scene/formats/gltf/codecs.hpp"

using namespace navbake;
using namespace navbake::test;

namespace {

const std::string kOneNode = R"("nodes":[{"mesh":0}])";

std::string gltf_with_uri(std::string_view uri) {
    return fmt::format(R"({{"asset":{{"version":"2.0"}},"buffers":[{{"byteLength":432,"uri":"{}"}}],{},{}}})", uri,
                       GltfCube().members, kOneNode);
}

std::vector<Triangle> triangles_of_glb(const std::string& glb) { return import_bytes("a.glb", glb).scene.triangles; }

}  // namespace

TEST_CASE("A glTF buffer is found by its escaped name, and is named when it is not whole") {
    const TempFolder folder;
    const auto path = folder.write("a.gltf", "\xEF\xBB\xBF" + gltf_with_uri("caf%C3%A9%20data.bin"));
    CHECK(mentions(error_of([&] { import_path(path); }).what(), "caf\xC3\xA9 data.bin is missing"));
    const auto buffer = folder.write("caf\xC3\xA9 data.bin", "short");
    CHECK(mentions(error_of([&] { import_path(path); }).what(), "data.bin is cut short"));

    folder.write(buffer, GltfCube().binary);
    const scene::Imported imported = import_path(path);
    CHECK(signed_volume(imported.scene.triangles) == Approx(1));
    CHECK(imported.files == std::vector{path, buffer});
}

TEST_CASE("Embedded, quantized positions form a strip") {
    // The bytes are 0 0 0 0, 0 0 255 0, 255 0 0 0, 255 0 255 0.
    const scene::Scene scene = import_bytes("a.gltf", R"({"asset":{"version":"2.0"},
        "extensionsRequired":["KHR_mesh_quantization","KHR_texture_basisu"],
        "buffers":[{"byteLength":16,"uri":"data:application/octet-stream;base64,AAAAAAAA/wD/AAAA/wD/AA=="}],
        "bufferViews":[{"buffer":0,"byteLength":16,"byteStride":4}],
        "accessors":[{"bufferView":0,"componentType":5121,"normalized":true,"count":4,"type":"VEC3"}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":5},{"attributes":{"POSITION":0},"mode":1}]}],
        "nodes":[{"mesh":0,"scale":[3,1,2]},{"mesh":0}],"scene":1,"scenes":[{"nodes":[1]},{"nodes":[0]}]})")
                                   .scene;
    REQUIRE(scene.triangles.size() == 2);
    CHECK(extent_of(scene.triangles) == "0,0,0 3,0,2");
    for (const Triangle& triangle : scene.triangles) CHECK(area_normal(triangle).y == 6);
}

TEST_CASE("Sparse accessors, GPU instances, morph targets and skins place the mesh") {
    const std::string binary = GltfCube().binary + bytes_of<std::uint32_t>({2}) + bytes_of<float>({7, 0, 0}) +
                               std::string(144, '\0') + std::string(144, '\xFF');
    const std::string members = R"("bufferViews":[{"buffer":0,"byteLength":736}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":36,"type":"VEC3"},
          {"componentType":5126,"count":3,"type":"VEC3","sparse":{"count":1,
           "indices":{"bufferView":0,"byteOffset":432,"componentType":5125},"values":{"bufferView":0,"byteOffset":436}}},
          {"bufferView":0,"byteOffset":448,"componentType":5121,"count":36,"type":"VEC4"},
          {"bufferView":0,"byteOffset":592,"componentType":5121,"normalized":true,"count":36,"type":"VEC4"}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":2,"WEIGHTS_0":3},"targets":[{"POSITION":0}]}]}],
        "skins":[{"joints":[1]}],"nodes":)";
    const auto extent = [&](const char* nodes) { return extent_of(triangles_of_glb(glb_of(members + nodes, binary))); };

    const char* const instanced =
        R"([{"mesh":0,"scale":[2,1,1],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1}}}}])";
    CHECK(triangles_of_glb(glb_of(members + instanced, binary)).size() == 36);
    CHECK(extent(instanced) == "0,0,0 16,1,1");
    CHECK(extent(R"([{"mesh":0,"weights":[0.5]}])") == "0,0,0 1.5,1.5,1.5");
    CHECK(extent(R"([{"mesh":0,"skin":0,"translation":[9,9,9]},{"translation":[0,4,0]}])") == "0,4,0 1,5,1");
}

TEST_CASE("Meshopt buffers are decoded") {
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(36, 12));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), GltfCube().binary.data(), 36, 12));
    const auto file = [&](std::size_t length) {
        return glb_of(fmt::format(R"("extensionsRequired":["EXT_meshopt_compression"],
            "bufferViews":[{{"buffer":1,"byteLength":432,"extensions":{{"EXT_meshopt_compression":
                {{"buffer":0,"byteLength":{},"byteStride":12,"count":36,"mode":"ATTRIBUTES"}}}}}}],
            "accessors":[{{"bufferView":0,"componentType":5126,"count":36,"type":"VEC3"}}],
            "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}}}}]}}],{})",
                                  length, kOneNode),
                      bytes_of(packed));
    };
    CHECK((triangles_of_glb(file(packed.size())) == box_triangles({{}, {1, 1, 1}})));
    check_refusal("a.glb", file(packed.size() / 2), "meshopt buffer is damaged");
}

TEST_CASE("Draco meshes are decoded") {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(12);
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const std::string cube = GltfCube().binary;
    for (std::uint32_t face = 0; face < 12; ++face) {
        const char* at = cube.data() + 36 * face;
        builder.SetAttributeValuesForFace(position, draco::FaceIndex(face), at, at + 12, at + 24);
    }
    draco::EncoderBuffer packed;
    REQUIRE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
    const auto file = [&](std::size_t length) {
        return glb_of(fmt::format(R"("bufferViews":[{{"buffer":0,"byteLength":{}}}],
            "accessors":[{{"componentType":5126,"count":8,"type":"VEC3"}}],
            "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"extensions":
                {{"KHR_draco_mesh_compression":{{"bufferView":0,"attributes":{{"POSITION":0}}}}}}}}]}}],{})",
                                  length, kOneNode),
                      {packed.data(), packed.size()});
    };
    CHECK(signed_volume(triangles_of_glb(file(packed.size()))) == Approx(1));
    check_refusal("a.glb", file(packed.size() / 2), "damaged");
}

TEST_CASE("Quantized Draco positions are rounded twice, as on a machine without fused multiply-add") {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const float corners[3][3]{{-7.3F, 0, 0}, {0.01F, 0, 1}, {9.1F, 0, 0}};
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), corners[0], corners[1], corners[2]);
    draco::Encoder encoder;
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 11);
    draco::EncoderBuffer packed;
    REQUIRE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());

    const float step = (9.1F + 7.3F) / 2047, offset = 912 * step;
    REQUIRE(offset - 7.3F != std::fma(912.F, step, -7.3F));
    const std::vector<double> numbers = scene::gltf::decode_draco({packed.data(), packed.size()}).attributes.at(0);
    CHECK(std::ranges::count(numbers, double(offset - 7.3F)) == 1);
}

TEST_CASE("Unsound glTF is refused") {
    const GltfCube cube;
    check_refusal("a.glb", cube.glb(R"("extensionsRequired":["ACME_voxels"],)" + kOneNode), "ACME_voxels");
    check_refusal("a.glb", cube.glb(R"("nodes":[{"mesh":4}])"), "meshes[4]");
    check_refusal("a.glb", cube.glb(R"("nodes":[{"mesh":0,"scale":["a",1,1]}])"), "wrong type");
    check_refusal("a.glb", cube.glb(R"("nodes":[{"children":[1]},{"mesh":0,"children":[1]}])"), "cycle");
}

TEST_CASE("A small file that holds a vast scene is refused at once") {
    std::string chain = R"("nodes":[)";
    for (int i = 1; i <= 1500; ++i) chain += fmt::format(R"({{"children":[{}]}},)", i);
    check_refusal("a.glb", GltfCube().glb(chain + R"({"mesh":0}])"), "nesting", Exit::limit_passed);

    const auto crowd = [](int instances) {
        return glb_of(fmt::format(R"("accessors":[{{"componentType":5126,"count":9000,"type":"VEC3"}},
                {{"componentType":5126,"count":{},"type":"VEC3"}}],
            "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}}}}]}}],
            "nodes":[{{"mesh":0,"extensions":{{"EXT_mesh_gpu_instancing":{{"attributes":{{"TRANSLATION":1}}}}}}}}])",
                                  instances),
                      "");
    };
    check_refusal("a.glb", crowd(10'000), "30000000 triangles", Exit::limit_passed);
    check_refusal("a.glb", crowd(2'000'000'000), "instances", Exit::limit_passed);
}

TEST_CASE("Version 1 of meshopt's vertex codec gives back what its encoder was given") {
    // Encoded by meshoptimizer's own encoder, at level 3.
    const std::string packed = scene::gltf::decode_base64(
        "oasAagAASkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpK"
        "SkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpK"
        "SkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpK"
        "SkpKSkpKSkpKSkpKSkpKSkpKQBAEQQwALCswAFhXwACEgwADsK8ADNzbQBAEQQwAHR4wADs8wABZWgADd3gADJWWQBAEQQwACwwwABUWwAAf"
        "IAADKSoADDM0QBAEQQwABAMwAAoJwAAQDwADFhUADBwbAAAAAAABAQEBAwEBAQMBAQEDAQEBAwEBAQMBAQEDAQEBAwEBAQMBAQEDAQEBAwEB"
        "AQMBAQEDAQEBAwEBAQMBAQEDAQUAAAD+/51RRtVaKWFNEr5J+opmjh8A/T3OJqcFAAAA/v/yqBDRAYS+rE5bsJEbChkfAIe6SWLxBQAAAP7/"
        "bvc8CnCP88EMi4sQu+2FHwB8FkzlsQUAAAD+/8Omg0OXevzkOvrbuEcgCR8AyyENjS+rqmqqSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpK"
        "SkpKSkpKSkpKSkpKSkpKSkoAAQEDAQEBAwEBAQMBAAAAAAAAAAAAAAAAAAAAQAAAAAABABIA");
    std::vector<std::uint32_t> words;
    for (std::uint32_t i = 0; i < 300; ++i) {
        words.insert(words.end(), {i * 37, i % 50 == 0 ? i * 1000003 : 0, (i >> 3 & 3) << 23 | 0x40000000,
                                   i < 20 ? i * i * i * 2654435761U : 7});
    }
    const auto decode = [](std::string_view bytes) {
        return scene::gltf::decode_meshopt(bytes, 300, 16, "ATTRIBUTES", "");
    };
    CHECK((decode(packed) == bytes_of(words)));
    for (std::size_t size = 10; size < packed.size(); size += 50) {
        CHECK(error_of([&] { return decode(packed.substr(0, size)); }).code() == Exit::bad_input);
    }
}

TEST_CASE("The accessor says whether Draco's integers are normalized") {
    for (const bool draco_repeats_it : {false, true}) {
        draco::TriangleSoupMeshBuilder builder;
        builder.Start(1);
        const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_INT16);
        const std::int16_t corners[3][3]{{-32767, 0, 0}, {0, 0, 32767}, {32767, 0, 0}};
        builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), corners[0], corners[1], corners[2]);
        const std::unique_ptr<draco::Mesh> mesh = builder.Finalize();
        mesh->attribute(position)->set_normalized(draco_repeats_it);
        draco::EncoderBuffer buffer;
        REQUIRE(draco::Encoder().EncodeMeshToBuffer(*mesh, &buffer).ok());
        const std::string members = fmt::format(R"("bufferViews":[{{"buffer":0,"byteLength":{}}}],
            "accessors":[{{"componentType":5122,"normalized":true,"count":3,"type":"VEC3"}}],
            "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},
              "extensions":{{"KHR_draco_mesh_compression":{{"bufferView":0,"attributes":{{"POSITION":0}}}}}}}}]}}],{})",
                                                buffer.size(), kOneNode);
        CHECK(extent_of(triangles_of_glb(glb_of(members, {buffer.data(), buffer.size()}))) == "-1,0,0 1,0,1");
    }
}

TEST_CASE("A mirrored skin still faces outwards") {
    const std::string binary = GltfCube().binary + std::string(144, '\0') + std::string(144, '\xFF');
    const std::string members = R"("bufferViews":[{"buffer":0,"byteLength":720}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":36,"type":"VEC3"},
          {"bufferView":0,"byteOffset":432,"componentType":5121,"count":36,"type":"VEC4"},
          {"bufferView":0,"byteOffset":576,"componentType":5121,"normalized":true,"count":36,"type":"VEC4"}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}]}],
        "skins":[{"joints":[1]}],"nodes":)";
    for (const char* nodes :
         {R"([{"mesh":0,"skin":0},{},{"scale":[-1,1,1],"children":[0,1]}])",
          R"([{"mesh":0,"skin":0},{"scale":[-1,1,1]}])", R"([{"mesh":0,"skin":0,"scale":[-1,0,1]},{}])"}) {
        CHECK(signed_volume(triangles_of_glb(glb_of(members + nodes, binary))) == Approx(1));
    }
}

TEST_CASE("Each GPU instance has its own hull and its own link") {
    // Three cubes in a row, which touch.
    const std::string binary = GltfCube().binary + bytes_of<float>({0, 0, 0, 1, 0, 0, 2, 0, 0});
    const auto scene_of = [&](std::string nodes) {
        for (std::size_t at; (at = nodes.find("THRICE")) != std::string::npos;) {
            nodes.replace(at, 6, R"("extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1}}})");
        }
        return import_bytes("a.glb", glb_of(R"("bufferViews":[{"buffer":0,"byteLength":468}],
            "accessors":[{"bufferView":0,"componentType":5126,"count":36,"type":"VEC3"},
              {"bufferView":0,"byteOffset":432,"componentType":5126,"count":3,"type":"VEC3"}],
            "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"nodes":)" +
                                                nodes,
                                            binary))
            .scene;
    };
    for (const auto& [hull, hulls] : {std::pair{R"("translation":[1,0,0])", 1}, {"THRICE", 3}}) {
        const scene::Scene scene =
            scene_of(fmt::format(R"([{{"name":"Box","mesh":0,THRICE}},{{"name":"UCX_Box","mesh":0,{}}}])", hull));
        CHECK(scene.objects.size() == 3);
        CHECK(extent_of(scene.triangles) == "0,0,0 3,1,1");
        CHECK(std::ranges::count(scene.objects, true, &scene::Object::is_hull) == hulls);
    }
    CHECK(scene_of(R"([{"mesh":0},{"name":"nav_link_a_from","mesh":0,THRICE},
        {"name":"nav_link_a_to","mesh":0,"translation":[0,5,0],THRICE}])")
              .links.size() == 3);
}

TEST_CASE("An extra is off however it spells that") {
    const auto count_with = [](std::string_view value) {
        return triangles_of_glb(GltfCube().glb(fmt::format(
                                    R"("nodes":[{{"mesh":0}},{{"mesh":0,"extras":{{"nav_ignore":{}}}}}])", value)))
            .size();
    };
    for (const char* off :
         {"false", "0", "0.0", "null", R"("False")", R"("FALSE ")", R"("no")", R"("Off")", R"("0.0")"}) {
        CHECK(count_with(off) == 24);
    }
    for (const char* on : {"true", "1", R"("True")", R"("yes")", R"("")"}) CHECK(count_with(on) == 12);
}
