// Ground parts made of boxes, and what a world of them is compared with.
#pragma once

#include <map>
#include <random>

#include "blob/file.hpp"
#include "runtime/query.hpp"
#include "world/world.hpp"

namespace navbake::test {

constexpr Agent kWalker{.radius = 0.4, .height = 1.8, .climb = 0.4};
constexpr double kNoWay = -1;

struct Module {
    std::vector<Triangle> triangles;
    std::shared_ptr<const format::Blob> blob;

    [[nodiscard]] const format::Layer& layer() const { return blob->layers.front(); }
};

struct ModuleSettings {
    /// Boxes by the name of their node, such as `nav_area_door`.
    std::map<std::string, Box> markup;
    Jumps jumps;
    bool has_geometry = true;
    Axis up = Axis::y;
};

/// Bakes solid boxes for `kWalker`.
[[nodiscard]] Module make_module(const std::vector<Box>& solids, const ModuleSettings& settings = {});
/// 12 m square about the origin, with its top at a height of zero.
[[nodiscard]] Module make_slab(const ModuleSettings& settings = {});
/// A floor 8 m square and 0.3 m up, with walls and a doorway towards +X.
[[nodiscard]] Module make_house(const ModuleSettings& settings = {});

[[nodiscard]] Transform pose(Vec3 position, double degrees_about_y = 0);

/// Updates the world first. `kNoWay` unless both ends are within half a metre of the floor, and connected.
[[nodiscard]] double length_in(world::World& world, Vec3 from, Vec3 to);
[[nodiscard]] double length_in(runtime::Query& query, Vec3 from, Vec3 to);

/// The corners and the middle of each polygon.
[[nodiscard]] std::vector<Vec3> samples_of(const format::Layer& layer);

/// Counts the bytes that are in use.
class CountedMemory : public std::pmr::memory_resource {
public:
    std::size_t in_use = 0;

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

/// Parts and obstacles that come, move and go at random on a grid of slabs.
class Churn {
public:
    Churn(unsigned seed, const Jumps& jumps, const world::Settings& settings = {});

    /// Makes one edit, without an update.
    void edit();
    void remove_all();

    [[nodiscard]] world::World& world() { return world_; }
    /// Adds the present contents to another world, last first.
    void copy_to(world::World& other) const;
    [[nodiscard]] std::vector<Triangle> part_triangles() const;
    [[nodiscard]] std::vector<Triangle> obstacle_triangles() const;
    /// A point over the middle of the grid, at the height of the slabs.
    [[nodiscard]] Vec3 random_point();

    struct Comparison {
        int pairs = 0, only_one_connects = 0;
        double worst_ratio = 1;
    };
    /// Beside a whole bake of the parts, in which the obstacles are solids.
    [[nodiscard]] Comparison compare_with_fresh_bake(int pairs);

private:
    struct Item {
        /// Null for an obstacle.
        const Module* module;
        Box box;
        Transform pose;
    };

    [[nodiscard]] double between(double lo, double hi);
    [[nodiscard]] Transform random_pose(const Module* module);

    std::mt19937 random_;
    Jumps jumps_;
    Module slab_, house_;
    world::World world_;
    std::vector<std::pair<world::Id, Item>> items_;
};

}  // namespace navbake::test
