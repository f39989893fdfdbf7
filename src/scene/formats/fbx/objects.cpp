#include "scene/formats/fbx/objects.hpp"

#include <fmt/core.h>

#include <set>

#include "scene/scene_graph.hpp"

namespace navbake::scene::fbx {
namespace {

/// A property's name, two names of its type and its flags come first.
constexpr std::size_t kFirstValue = 4;
constexpr std::int64_t kRootId = 0;

const Record* find(const Properties& properties, std::string_view name) {
    for (const Record* block : {properties.own, properties.defaults}) {
        if (block == nullptr) continue;
        for (const Record& property : block->children) {
            if (property.text(0) == name) return &property;
        }
    }
    return nullptr;
}

void check_sections(const Record& root) {
    constexpr double kOldestVersion = 7000;
    if (const Record& version = root["FBXHeaderExtension"]["FBXVersion"];
        !version.values.empty() && version.number(0) < kOldestVersion) {
        refuse(fmt::format("this is FBX {:.1f}, which is not read", version.number(0) / 1000),
               "export it as FBX 2011 or later");
    }
    for (const std::string_view section : {"Objects", "Connections"}) {
        if (root[section].name.empty()) refuse(fmt::format("the file has no {}, so it is cut short", section));
    }
}

}  // namespace

double Properties::number(std::string_view name, double otherwise) const {
    const Record* property = find(*this, name);
    return property != nullptr ? property->number(kFirstValue) : otherwise;
}

Vec3 Properties::vector(std::string_view name, Vec3 otherwise) const {
    const Record* property = find(*this, name);
    if (property == nullptr) return otherwise;
    return {property->number(kFirstValue), property->number(kFirstValue + 1), property->number(kFirstValue + 2)};
}

std::string Object::name() const {
    const std::string_view text = record->text(1);
    // A binary file has the type after the name, and a text file before it.
    if (const std::size_t end = text.find('\0'); end != std::string_view::npos) return std::string(text.substr(0, end));
    const std::size_t colons = text.find("::");
    return std::string(colons == std::string_view::npos ? text : text.substr(colons + 2));
}

std::vector<const Object*> Object::connected(std::string_view type, std::string_view kind) const {
    std::vector<const Object*> found;
    for (const Object* source : sources) {
        if (source->record->name == type && (kind.empty() || source->subtype() == kind)) found.push_back(source);
    }
    return found;
}

Objects::Objects(const Record& root) {
    check_sections(root);
    std::map<std::string_view, const Record*> templates;
    for (const Record& type : root["Definitions"].children) {
        templates[type.text(0)] = &type["PropertyTemplate"]["Properties70"];
    }
    std::vector<const Object*> models;
    for (const Record& record : root["Objects"].children) {
        if (record.name != "Model" && record.name != "Geometry" && record.name != "Material" &&
            record.name != "Deformer") {
            continue;
        }
        const auto [entry, is_new] = by_id_.try_emplace(record.integer(0));
        if (!is_new) refuse(fmt::format("two objects have the id {}", record.integer(0)));
        entry->second = {.record = &record, .properties = {&record["Properties70"], templates[record.name]}};
        if (record.name == "Model") models.push_back(&entry->second);
    }
    model_count_ = models.size();

    std::set<const Object*> at_root;
    for (const Record& connection : root["Connections"].children) {
        if (connection.text(0) != "OO") continue;
        const auto source = by_id_.find(connection.integer(1)), target = by_id_.find(connection.integer(2));
        if (source == by_id_.end()) continue;
        Object& object = source->second;
        if (connection.integer(2) == kRootId) {
            if (object.record->name == "Model" && at_root.insert(&object).second) roots_.push_back(&object);
        } else if (target != by_id_.end()) {
            target->second.sources.push_back(&object);
            if (target->second.record->name == "Model") object.has_parent = true;
        }
    }
    for (const Object* model : models) {
        if (!model->has_parent && !at_root.contains(model)) roots_.push_back(model);
    }
}

}  // namespace navbake::scene::fbx
