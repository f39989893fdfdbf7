#include "scene/formats/collada/documents.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scene/formats/tokenizer.hpp"
#include "scene/formats/uri.hpp"
#include "scene/stages.hpp"
#include "support/text.hpp"

namespace navbake::scene::collada {
namespace {

constexpr std::string_view kBlanks = " \t\n\r";

Axis axis_in(Element up_axis) {
    const std::string text = text_in(up_axis), word = lower_case(trimmed(text));
    if (word == "x_up") return Axis::x;
    if (word == "z_up") return Axis::z;
    if (word != "y_up" && !word.empty()) refuse("the up axis is " + excerpt(text), "write X_UP, Y_UP or Z_UP");
    return Axis::y;
}

double metres_in(Element unit) {
    const std::string_view text = attribute(unit, "meter");
    const std::optional<double> metres = text.empty() ? 1 : parse_decimal(text);
    if (!metres) refuse("the unit is " + excerpt(text), "write its length in metres");
    return *metres;
}

Transform to_metres_and_y_up(const Frame& frame) {
    return up_axis_rotation(frame.up, Axis::y) * Transform::scaling(Vec3::all(frame.unit));
}

}  // namespace

std::string_view attribute(Element element, const char* name) { return trimmed(element.attribute(name).value()); }

std::size_t count_at(Element element, const char* name, std::size_t otherwise) {
    const std::string_view text = attribute(element, name);
    if (text.empty()) return otherwise;
    const double count = parse_decimal(text).value_or(-1);
    if (!(count >= 0 && count <= UINT32_MAX) || count != std::floor(count)) {
        refuse(fmt::format("the {} of a <{}> is {}, which is no count", name, element.name(), excerpt(text)));
    }
    return static_cast<std::size_t>(count);
}

std::string name_of(Element element) {
    const std::string_view name = attribute(element, "name");
    return std::string(name.empty() ? attribute(element, "id") : name);
}

std::string text_in(Element element) {
    std::string text;
    for (const Element piece : element.children()) text.append(piece.value()).push_back(' ');
    return text;
}

std::vector<double> numbers_in(Element element) {
    std::vector<double> numbers;
    for (const Element piece : element.children()) append_numbers(piece.value(), kBlanks, element.name(), numbers);
    return numbers;
}

Frame frame_of(Element element) {
    Element unit, up_axis;
    for (; !element.empty(); element = element.parent()) {
        // The schema puts it first. Searching a library of many children for each of them would be quadratic.
        const bool is_root = element.parent() == element.root();
        const Element asset = is_root ? element.child("asset") : element.first_child();
        if (std::string_view(asset.name()) != "asset") continue;
        if (unit.empty()) unit = asset.child("unit");
        if (up_axis.empty()) up_axis = asset.child("up_axis");
    }
    return {.unit = metres_in(unit), .up = axis_in(up_axis)};
}

Documents::Documents(std::string bytes, const std::filesystem::path& path) {
    root_ = parse(std::move(bytes), path).xml.document_element();
    frame_ = frame_of(root_);
}

Documents::Document& Documents::parse(std::string bytes, const std::filesystem::path& path) {
    if (bytes.starts_with("PK\3\4")) refuse("this is a zip archive", "unpack it, and name the .dae inside");
    Document& document = by_path_[weakly_canonical(path)];
    document.folder = path.parent_path();
    document.text = decode_text(std::move(bytes));
    const pugi::xml_parse_result result = document.xml.load_buffer_inplace(document.text.data(), document.text.size());
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result)
        refuse(fmt::format("the XML is damaged or cut short at byte {} ({})", result.offset, result.description()));
    if (const std::string_view top = document.xml.document_element().name(); top != "COLLADA") {
        refuse("the XML starts with " + excerpt(top) + ", not with COLLADA");
    }
    // The search visits every element, without recursion.
    document.xml.find_node([&](Element element) {
        const std::string_view id = attribute(element, "id");
        if (!id.empty()) document.elements.try_emplace({element.name(), id}, element);
        return false;
    });
    by_root_[document.xml.root()] = &document;
    return document;
}

Documents::Document& Documents::open(const std::filesystem::path& path) {
    const std::filesystem::path key = weakly_canonical(path);
    if (const auto found = by_path_.find(key); found != by_path_.end()) return found->second;
    std::string bytes = read_asset(path);
    try {
        Document& document = parse(std::move(bytes), path);
        side_files_.push_back(path);
        return document;
    } catch (const Error& error) {
        by_path_.erase(key);
        throw Error(error.code(), path.string() + ": " + error.what());
    }
}

Element Documents::find(Element from, std::string_view url, std::string_view kind) {
    if (from.empty()) return {};
    const Document* document = by_root_.at(from.root());
    // Some exporters leave out the `#` of a local reference.
    const std::size_t hash = url.find('#');
    if (hash != std::string_view::npos && hash > 0) {
        document = &open(locate(document->folder, url.substr(0, hash), "the file"));
    }
    const std::string_view id = url.substr(hash + 1);
    for (const std::string& spelling : {std::string(id), decode_uri(id)}) {
        const auto found = document->elements.find({kind, spelling});
        if (found != document->elements.end()) return found->second;
    }
    return {};
}

Element Documents::get(Element from, std::string_view url, std::string_view kind) {
    const Element found = find(from, url, kind);
    if (found.empty()) refuse(fmt::format("the <{}> {} is used, but does not exist", kind, excerpt(url)));
    return found;
}

Transform Documents::conversion(Element element) const {
    const Frame own = frame_of(element);
    return own == frame_ ? Transform{} : to_metres_and_y_up(frame_).inverse() * to_metres_and_y_up(own);
}

Transform Documents::converted(Element element, const Transform& transform) const {
    const Transform to_main = conversion(element);
    return to_main == Transform{} ? transform : to_main * transform * to_main.inverse();
}

}  // namespace navbake::scene::collada
