// A Collada file and those that it refers to. pugixml parses them. Assimp is not used, because it holds coordinates in
// floats, drops nodes of other files, and refuses polygons with holes.
#pragma once

#include <filesystem>
#include <map>
#include <pugixml.hpp>
#include <string>
#include <vector>

#include "scene/scene_graph.hpp"

namespace navbake::scene::collada {

using Element = pugi::xml_node;

/// An attribute without the blanks round it. Empty if it is missing.
[[nodiscard]] std::string_view attribute(Element element, const char* name);

/// An attribute that is a count or an offset.
[[nodiscard]] std::size_t count_at(Element element, const char* name, std::size_t otherwise);

/// The `name` of a node or a material, or else its `id`.
[[nodiscard]] std::string name_of(Element element);

/// All the text in an element, whatever comments divide it.
[[nodiscard]] std::string text_in(Element element);
[[nodiscard]] std::vector<double> numbers_in(Element element);

/// What an element's coordinates mean, from the nearest `<asset>` round it that says.
struct Frame {
    double unit = 1;
    Axis up = Axis::y;

    friend bool operator==(const Frame&, const Frame&) = default;
};

[[nodiscard]] Frame frame_of(Element element);

class Documents {
public:
    /// Refuses text that is not XML, or not Collada.
    Documents(std::string bytes, const std::filesystem::path& path);

    [[nodiscard]] Element root() const { return root_; }

    /// The element called `kind` that `url` names, seen from the file of `from`. Null if the file has none.
    /// Refuses a file that cannot be read.
    Element find(Element from, std::string_view url, std::string_view kind);
    /// The same, but refuses a missing element too.
    Element get(Element from, std::string_view url, std::string_view kind);

    /// From the unit and axes of `element` to those of the main file.
    [[nodiscard]] Transform conversion(Element element) const;
    /// A transform that `element` states, in the unit and axes of the main file.
    [[nodiscard]] Transform converted(Element element, const Transform& transform) const;

    [[nodiscard]] const std::vector<std::filesystem::path>& side_files() const { return side_files_; }

private:
    struct Document {
        std::filesystem::path folder;
        std::string text;
        pugi::xml_document xml;
        /// By kind and id, since exporters give one id to a node, its geometry and its material.
        std::map<std::pair<std::string_view, std::string_view>, Element> elements;
    };

    Document& parse(std::string bytes, const std::filesystem::path& path);
    Document& open(const std::filesystem::path& path);

    std::map<std::filesystem::path, Document> by_path_;
    std::map<Element, Document*> by_root_;
    std::vector<std::filesystem::path> side_files_;
    Element root_;
    Frame frame_;
};

}  // namespace navbake::scene::collada
