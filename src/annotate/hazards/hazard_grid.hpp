#pragma once

#include <map>
#include <vector>

#include "format/hazards.hpp"

namespace navbake::annotate {

using format::Hazard;

/// Keeps one hazard round all that fall into the same cell of a grid. The order in which they come does not matter.
class HazardGrid {
public:
    /// Hazards of different sizes of cell stay apart.
    void add(const Hazard& hazard, double cell_size, double cell_height);
    void add(const HazardGrid& other);

    /// With cells of twice the size, seen from above.
    [[nodiscard]] HazardGrid coarser() const;

    [[nodiscard]] std::size_t size() const { return cells_.size(); }
    [[nodiscard]] std::vector<Hazard> hazards() const;

    void serialize(auto& archive) { archive(cells_); }

private:
    struct Key {
        double cell_size;
        bool ends;
        Int3 cell;

        friend auto operator<=>(const Key&, const Key&) = default;
    };

    void add(const Key& key, const Hazard& hazard);

    std::map<Key, Hazard> cells_;
};

}  // namespace navbake::annotate
