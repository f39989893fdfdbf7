#pragma once

#include "runtime/overlay.hpp"

namespace navbake::agents {

/// A walk or flight layer for an agent that is wider than it was baked for. `Overlay` does the work, and takes no live
/// layer, so this first lists the pages of one as a blob has them. The time goes with the size of the layer.
class WideLayer {
public:
    /// `base` must outlive it.
    WideLayer(const format::Layer& base, double radius);
    WideLayer(const WideLayer&) = delete;
    WideLayer& operator=(const WideLayer&) = delete;

    [[nodiscard]] const format::Layer& layer() const { return overlay_.layer(); }

private:
    const format::Layer& without_pages(const format::Layer& live);

    format::Layer listed_;
    std::vector<Seam> seams_;
    std::vector<format::StoredJoin> joins_;
    std::vector<Join> exact_joins_;
    std::vector<std::uint32_t> components_, region_zones_, join_zones_;
    runtime::Overlay overlay_;
};

}  // namespace navbake::agents
