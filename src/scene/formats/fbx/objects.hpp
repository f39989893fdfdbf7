// The objects of an FBX file, their properties, and the connections between them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "geometry/vec.hpp"
#include "scene/formats/fbx/records.hpp"

namespace navbake::scene::fbx {

/// A `Properties70` block, with the file's template for what it leaves out.
struct Properties {
    const Record* own = nullptr;
    const Record* defaults = nullptr;

    [[nodiscard]] double number(std::string_view name, double otherwise) const;
    [[nodiscard]] Vec3 vector(std::string_view name, Vec3 otherwise = {}) const;
};

struct Object {
    const Record* record = nullptr;
    Properties properties;
    /// What is connected to this object, in the order of the file.
    std::vector<const Object*> sources;
    /// Whether this is connected to a model.
    bool has_parent = false;

    /// Without the `Model::` that the file adds.
    [[nodiscard]] std::string name() const;
    /// Such as `Mesh` for a `Geometry`, or `Cluster` for a `Deformer`.
    [[nodiscard]] std::string_view subtype() const { return record->text(2); }
    /// Those of `sources` that have this type, and this subtype if one is given.
    [[nodiscard]] std::vector<const Object*> connected(std::string_view type, std::string_view kind = {}) const;
};

class Objects {
public:
    /// Refuses a file that is older than FBX 7, or lacks its objects or connections.
    explicit Objects(const Record& root);

    /// The models at the top of the hierarchy.
    [[nodiscard]] const std::vector<const Object*>& roots() const { return roots_; }
    [[nodiscard]] std::size_t model_count() const { return model_count_; }

private:
    std::map<std::int64_t, Object> by_id_;
    std::vector<const Object*> roots_;
    std::size_t model_count_ = 0;
};

}  // namespace navbake::scene::fbx
