#include "agents/avoidance/spatial_hash.hpp"

#include <numeric>

#include "geometry/hash.hpp"

namespace navbake::agents {
namespace {

std::size_t buckets_for(std::size_t bodies) { return std::bit_ceil(2 * bodies + 1); }

std::uint32_t row_of(std::int32_t y, std::int32_t z) {
    return std::uint32_t(scrambled(std::uint64_t{std::uint32_t(y)} << 32 | std::uint32_t(z)));
}

/// Two agents in one place part along a line that both work out alike.
Vec3 direction_to_twin(std::uint32_t own, std::uint32_t other) {
    const std::uint64_t bits = scrambled(std::uint64_t{std::min(own, other)} << 32 | std::max(own, other));
    const Vec3 line = normalized({double(bits & 0xFF) - 127.5, 0, double(bits >> 8 & 0xFF) - 127.5});
    return own < other ? line : -line;
}

}  // namespace

void SpatialHash::reserve(std::size_t bodies) {
    entries_.reserve(bodies);
    rows_.reserve(bodies);
    starts_.reserve(buckets_for(bodies) + 1);
}

Int3 SpatialHash::cell_of(Vec3 point) const { return floor_to_int((storey_ ? flat(point) : point) * per_cell_); }

void SpatialHash::build(std::span<const Body> bodies, double cell, std::optional<double> storey) {
    bodies_ = bodies;
    per_cell_ = 1 / cell;
    storey_ = storey;
    mask_ = std::uint32_t(buckets_for(bodies.size()) - 1);

    // A counting sort.
    starts_.assign(mask_ + 2, 0);
    rows_.clear();
    largest_radius_ = 0;
    for (const Body& body : bodies) {
        const Int3 at = cell_of(body.position);
        rows_.push_back(row_of(at.y, at.z));
        ++starts_[bucket_of(rows_.back(), at.x)];
        largest_radius_ = std::max(largest_radius_, body.radius);
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

    entries_.resize(bodies.size());
    for (auto i = std::uint32_t(bodies.size()); i-- > 0;) {
        const Body& body = bodies[i];
        const std::uint32_t bucket = bucket_of(rows_[i], cell_of(body.position).x);
        entries_[--starts_[bucket]] = {body.position, body.radius, rows_[i], i};
    }
}

std::span<Neighbour> SpatialHash::find(const Body& body, double reach, std::span<Neighbour> nearest) const {
    const double y_weight = storey_ ? 0 : 1, storey = storey_.value_or(kHuge);
    std::size_t count = 0;
    const auto consider = [&](const Entry& entry) {
        const Vec3 way = entry.position - body.position;
        const double squared = way.x * way.x + way.y * way.y * y_weight + way.z * way.z;
        const double radii = body.radius + entry.radius, limit = radii + reach;
        if (squared >= limit * limit || std::abs(way.y) >= storey) return;
        const Body& other = bodies_[entry.body];
        if (&other == &body || other.deck != body.deck) return;

        const double gap = std::sqrt(squared) - radii;
        std::size_t slot = count < nearest.size() ? count++ : count - 1;
        for (; slot > 0 && nearest[slot - 1].gap > gap; --slot) {
            nearest[slot].body = nearest[slot - 1].body;
            nearest[slot].gap = nearest[slot - 1].gap;
        }
        nearest[slot].body = &other;
        nearest[slot].gap = gap;
        if (count == nearest.size()) reach = nearest.back().gap;
    };

    const Vec3 range = Vec3::all(body.radius + largest_radius_ + reach);
    const Int3 lo = cell_of(body.position - range), hi = cell_of(body.position + range);
    const Vec3 cells = to_vec(hi - lo + Int3::all(1));
    if (cells.x > mask_ || cells.y * cells.z > double(entries_.size())) {
        for (const Entry& entry : entries_) consider(entry);
    } else {
        for (std::int32_t y = lo.y; y <= hi.y; ++y) {
            for (std::int32_t z = lo.z; z <= hi.z; ++z) {
                const std::uint32_t row = row_of(y, z), first = bucket_of(row, lo.x), last = bucket_of(row, hi.x);
                const auto scan = [&](std::size_t from, std::size_t to) {
                    for (; from < to; ++from) {
                        if (entries_[from].row == row) consider(entries_[from]);
                    }
                };
                if (first > last) scan(0, starts_[last + 1]);
                scan(starts_[first], first > last ? entries_.size() : starts_[last + 1]);
            }
        }
    }

    for (Neighbour& neighbour : nearest.first(count)) {
        const Body& other = *neighbour.body;
        const Vec3 way = storey_ ? flat(other.position - body.position) : other.position - body.position;
        const double apart = neighbour.gap + body.radius + other.radius;
        neighbour.direction =
            apart > tolerance::kContact ? way * (1 / apart) : direction_to_twin(body.agent, other.agent);
    }
    return nearest.first(count);
}

}  // namespace navbake::agents
