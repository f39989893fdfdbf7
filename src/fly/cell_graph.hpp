#pragma once

#include "fly/partition.hpp"

namespace navbake::fly {

/// Which cells an agent can fly between. The cells must outlive this.
class CellGraph {
public:
    explicit CellGraph(std::span<const CandidateCell> cells);

    /// The cells whose boxes share a face with this one's, whether or not the cuts leave a portal.
    [[nodiscard]] std::span<const std::uint32_t> touching(std::uint32_t cell) const { return touching_[cell]; }
    /// The cells that a portal leads to, in ascending order.
    [[nodiscard]] std::span<const std::uint32_t> links(std::uint32_t cell) const { return links_[cell]; }
    [[nodiscard]] bool linked(std::uint32_t a, std::uint32_t b) const;

    /// Whether all of `cells` reach each other through portals close to `place`, without entering `avoided`.
    [[nodiscard]] bool joined_near(const IntBox& place, std::span<const std::uint32_t> cells,
                                   std::uint32_t avoided = kNoRegion) const;

    /// Removes every link from and to `cell`.
    void isolate(std::uint32_t cell);

private:
    std::span<const CandidateCell> cells_;
    Lists<std::uint32_t> touching_;
    std::vector<std::vector<std::uint32_t>> links_;
};

}  // namespace navbake::fly
