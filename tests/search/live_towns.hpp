#pragma once

#include "runtime/query.hpp"
#include "search/towns.hpp"
#include "world/builder.hpp"

namespace navbake::test {

/// A live layer that is edited by hand, without a builder. It starts empty.
class LiveTowns {
public:
    /// `town` is the layer of a `Town`, and must outlive this and what it publishes.
    explicit LiveTowns(const format::Layer& town);

    /// Places a copy of the town east of the last one. The street through their gates joins the two.
    void add_town();

    world::Context context;
    world::LiveMesh mesh;

private:
    void join_streets(const format::Frame& west, const format::Frame& east);

    const format::Layer& town_;
    std::vector<const format::Frame*> frames_;
};

/// `ok` or `no_path`, by a flood or a straight line, which know nothing of clusters.
[[nodiscard]] runtime::Status flat_status(runtime::Query& query, Vec3 from, Vec3 to);

}  // namespace navbake::test
