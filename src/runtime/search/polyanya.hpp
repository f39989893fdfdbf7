#pragma once
// The shortest path over polygons, seen from above: Polyanya (Cui, Harabor and Grastien, 2017). A node is a window:
// the part of a portal that a root can see, where a root is the start or a corner that the path bends at. Windows that
// an end of their portal beats are dropped, as in Xin and Wang, 2009.
//
// Where the cost of a metre changes, and at a jump, the path may bend anywhere along a stretch. There the search makes
// roots of sample points (Steiner points, as in Lanthier, Maheshwari and Sack, 1997), and `GroundPath` later slides
// each to its best place.

#include "runtime/filter.hpp"
#include "runtime/query_memory.hpp"
#include "runtime/search/polygon_cache.hpp"

#include "geometry/push_macros.h"

namespace navbake::runtime {

class NAVBAKE_API Polyanya {
public:
    /// `overflowed`: it needs more than `QueryMemory::most_nodes`.
    enum class State : std::uint8_t { running, found, exhausted, overflowed };

    /// The layer must outlive it. It takes no room for one that is not a walk layer.
    Polyanya(const Layer& layer, const QueryMemory& memory);

    /// Turns to another layer of the same kind.
    void use(const Layer& layer);

    /// Both places must be in regions, and the goal's must be open. `filter` must last until the search ends.
    /// `is_fine` takes four times as many samples.
    void begin(const Place& from, const Place& to, const Filter& filter, bool is_fine);
    /// Expands nodes until the search or the budget ends, and takes them off the budget.
    State run(std::uint32_t& budget);

    /// Appends the route that was found.
    void append_route(Corridor& corridor) const;

private:
    using Portal = PolygonCache::Portal;
    static constexpr std::uint32_t kNone = UINT32_MAX;
    static constexpr int kRight = PolygonCache::kRight, kLeft = PolygonCache::kLeft;

    enum class Kind : std::uint8_t {
        window,
        // The root of any other kind lies in its polygon, and sees all of it.
        start,
        /// A point of a portal within ground of one price.
        pivot,
        /// A sample of a portal at which the price changes.
        refraction,
        /// A sample of the end of a link.
        landing,
    };

    struct Node {
        Flat root;
        /// Up to the root, and at least up to the goal.
        double cost = 0, estimate = 0;
        /// The fractions of the portal from its right end. Both are the root's unless it is a window.
        std::array<double, 2> span{};
        /// Only for a window: the cost up to each end of the span.
        std::array<double, 2> reach{};
        /// Of a metre in the polygon.
        double price = 0;
        std::uint32_t parent = kNone;
        /// The polygon that it leads into, and the portal by which; for a landing, the index of the join.
        std::uint32_t polygon = kNone, way = kNone;
        /// A window of the same root that this one took in. It has its own parent.
        std::uint32_t absorbed = kNone;
        Kind kind = Kind::window;
        bool is_open = true;
    };

    /// A root and the directions that it looks in, within the polygon of a node. A bound of zero bounds nothing.
    struct View {
        std::uint32_t node;
        Flat root;
        double cost;
        std::array<Flat, 2> bounds;
        /// No way on has a lower estimate.
        double least;
        /// The root lies in the polygon.
        bool is_inside;
    };

    /// A portal at which the price changes, or a link, as one view comes to it.
    struct Crossing {
        Join join;
        /// The node of the view, and what `Node::way` gets.
        std::uint32_t node, way;
        /// The same for both twins, and unique among portals and links.
        std::uint32_t number;
        /// Its fractions run against those of its twin.
        bool is_reversed;
        /// Of a metre on the link, and of one beyond it.
        double toll, price;
    };

    /// Goes along a crossing's samples, from the most promising one outwards, so that the rest are never made.
    struct Cursor {
        std::uint32_t crossing;
        /// In `kFinest` parts of the crossing. A cursor with a stride of zero has one sample.
        std::int32_t at, stride, last;
        /// Up to the end of the crossing, by the sample that it is at.
        double cost = 0;
    };
    static constexpr std::int32_t kFinest = 1 << 20;
    /// The group of a sample's key is its place in those parts. These are added to it for other records.
    static constexpr std::uint32_t kGapKeys = 2 * kFinest, kPivotKeys = 4 * kFinest;

    /// Dead ends are no deeper than this many polygons.
    static constexpr int kDeepestDeadEnd = 64;

    void restart();
    void clear();
    void step();
    /// False if the search has overflowed or started again for want of room.
    [[nodiscard]] bool make_room_in_cache();
    [[nodiscard]] std::uint32_t find_polygon(RegionId region);
    void open_dead_ends_round(std::uint32_t polygon, std::uint32_t skipped, int depth);
    template <class T>
    [[nodiscard]] bool has_room(Storage<T>& items);
    void enqueue(std::uint32_t item, double estimate, double cost);
    std::uint64_t dequeue();
    /// Returns its number, or `kNone` if there is no room.
    std::uint32_t add(const Node& node);

    void expand(std::uint32_t number);
    /// Says for each bound of the view whether a portal may lie beyond it.
    std::array<bool, 2> look(const View& view);
    void look_through(const View& view, std::uint32_t way, std::array<double, 2> span);
    void pass_edge_on(const View& view, std::uint32_t way, std::array<double, 2> span);
    void absorb_latest(Node& window);
    void note_dead_end(const Node& window);
    /// The record that a portal shares with its twin, and 1 if its ends are the other way round.
    std::pair<Portal&, int> shared(std::uint32_t way);
    [[nodiscard]] bool is_beaten(const Node& window);
    /// Whether to go on from an end of a portal at this cost, in the way that `kind` names. It says so once.
    [[nodiscard]] bool take_end(std::uint32_t way, int end, double cost, Kind kind);
    /// The cost by way of a node to a point of its polygon.
    [[nodiscard]] double cost_to(const Node& node, Flat point) const;
    /// An agent that leaves a closed place pays `leaving_price_` for each metre of it.
    [[nodiscard]] double payable(double cost) const { return cost == Filter::kClosed ? leaving_price_ : cost; }

    // These are in polyanya_landmarks.cpp.
    void survey();
    std::uint32_t measure_from(std::uint32_t way, std::size_t landmark, double step);
    void aim_landmarks(std::uint32_t polygon);

    // These are in polyanya_samples.cpp.
    void refract(const View& view, std::uint32_t way, std::array<double, 2> span, double price);
    void take_links(const View& view);
    void sample(const View& view, const Crossing& crossing, Interval seen);
    /// Moves the cursor on to a sample that it is the best way to, and queues it there. False if none is left.
    bool advance(std::uint32_t number);
    void take_sample(std::uint32_t number);
    [[nodiscard]] double cost_across(const Crossing& crossing, double fraction) const;
    /// The least cost so far of a sample; null if there is no room for it.
    [[nodiscard]] double* record_of(KeyTable::Key key);
    [[nodiscard]] double* record_at(const Cursor& cursor);

    const Layer* layer_;
    const Filter* filter_ = nullptr;
    Place start_, goal_;
    Flat aim_;
    double lowest_cost_ = 1, leaving_price_ = 1;
    bool is_fine_ = false;
    State state_ = State::exhausted;
    std::size_t most_nodes_;

    PolygonCache cache_;
    /// Counts searches, so that the cache's records of earlier ones need no clearing.
    std::uint32_t search_ = 0;
    /// The cache holds polygons from earlier searches.
    bool has_leftovers_ = false;
    /// The metres in a step of the bearings that `survey` gave the portals. Zero if it gave none.
    double surveyed_step_ = 0;
    /// Such a search has no goal and no filter.
    bool is_surveying_ = false;
    /// For this search: the metres that a step counts for, or zero, and the range of the goal's bearings.
    float landmark_step_ = 0;
    PolygonCache::Bearings nearest_{}, furthest_{};

    Storage<Node> nodes_;
    /// A heap of nodes and cursors: see `enqueue`.
    Storage<std::uint64_t> queue_;
    static constexpr std::uint32_t kCursorBit = 1U << 31;
    /// The least of what was queued in this step. It is often the next, and then never enters the heap.
    std::uint64_t held_ = kNothing;
    static constexpr std::uint64_t kNothing = UINT64_MAX;
    Storage<Crossing> crossings_;
    Storage<Cursor> cursors_;
    KeyTable samples_;
    Storage<double> sample_costs_;

    std::uint32_t goal_node_ = kNone;
    double best_cost_ = 0;
};

template <class T>
bool Polyanya::has_room(Storage<T>& items) {
    if (items.size() < items.capacity()) return true;
    if (items.capacity() >= most_nodes_) {
        state_ = State::overflowed;
        return false;
    }
    items.reserve(std::min(2 * items.capacity(), most_nodes_));
    return true;
}

/// Whether a cost is less than another by more than rounding.
[[nodiscard]] inline bool is_less(double cost, double other) { return cost < other * (1 - tolerance::kRatio); }

}  // namespace navbake::runtime

#include "geometry/pop_macros.h"
