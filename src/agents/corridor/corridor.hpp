#pragma once

#include "agents/corridor/route.hpp"

namespace navbake::agents {

/// The next place where an agent's way bends or stops.
struct Corner {
    enum class Kind : std::uint8_t {
        /// On the ground: the way bends round a point that stays on this hand.
        left,
        right,
        /// In flight.
        bend,
        link,
        end,
    };

    Vec3 point;
    Kind kind = Kind::end;
    /// The leg whose exit it lies on, counted from the end.
    std::size_t leg = 0;

    [[nodiscard]] bool is_bend() const { return kind != Kind::link && kind != Kind::end; }
};

/// Where an agent is and how it goes on: a chain of polygons on the ground, and of corners in flight. It is mended as
/// the agent and its target move, so that neither takes a search. Points are in layer space.
/// It allocates only when it is made.
class NAVBAKE_API Corridor {
public:
    enum class Damage : std::uint8_t {
        none,
        /// It now ends before what has changed.
        cut_short,
        /// The agent's own region is gone. Call `reset`.
        lost,
    };

    /// It keeps the first `room` legs of a longer route.
    explicit Corridor(std::size_t room, std::pmr::memory_resource* memory = nullptr);

    [[nodiscard]] const Place& place() const { return place_; }
    [[nodiscard]] Vec3 end() const { return legs_.front().exit.right; }
    [[nodiscard]] Extent extent() const { return extent_; }
    [[nodiscard]] std::size_t size() const { return legs_.size(); }

    // ---- Laying it

    /// Puts the agent somewhere, with no way on.
    void reset(const Navigation& navigation, const Place& place, Extent extent = Extent::unfinished);
    /// Joins a route that the agent stands on or sees the start of. False changes nothing.
    bool take(const Navigation& navigation, const Route& route);
    /// Runs straight to the target, if that is clear and no way can be cheaper. False changes nothing.
    bool take_line(const Navigation& navigation, Vec3 target);
    /// Runs straight towards a point, as far as that is clear. It is then unfinished.
    void head_for(const Navigation& navigation, Vec3 point);

    // ---- Following it

    [[nodiscard]] Corner corner(const Navigation& navigation) const;
    /// `before` is a bend.
    [[nodiscard]] Corner corner_after(const Navigation& navigation, const Corner& before) const;

    /// Moves the agent in a straight line as far as that is clear, on the corridor or off it.
    runtime::Hit move(const Navigation& navigation, Vec3 to);
    /// The same, except that it stays where it is unless all of the line is clear.
    runtime::Hit try_move(const Navigation& navigation, Vec3 to);

    /// The link at a corner of that kind; nothing if it has gone or is closed.
    [[nodiscard]] std::optional<Join> link_at(const Navigation& navigation, const Corner& corner) const;
    /// Puts the agent where that link lands.
    void pass_link(const Navigation& navigation, const Corner& corner, const Place& landing);

    // ---- Mending it

    /// Leaves out the bends that the agent can see past. It casts a few lines, so call it a few times a second.
    /// False if the agent has lost sight of its way, and needs a search.
    bool shorten(const Navigation& navigation);
    /// Follows a target that has moved in sight of the end of a whole corridor. False changes nothing.
    bool move_end(const Navigation& navigation, const Place& target);
    /// Checks it against another snapshot or a changed filter.
    Damage revalidate(const Navigation& navigation);

private:
    /// Lays `lead`, the regions of a cast from the agent, and then `rest`, which is in order from the agent on.
    void lay(const Navigation& navigation, std::span<const runtime::Step> lead, std::span<const Leg> rest,
             Extent extent);
    /// Adds a leg at the agent's end, and gives up the far end if there is no room.
    void prepend(const Leg& leg);
    /// Makes `point`, which that leg holds, the end.
    void cut_at(std::size_t leg, Vec3 point);
    void cut_at_exit(std::size_t leg) { cut_at(leg, lerp(legs_[leg].exit.right, legs_[leg].exit.left, 0.5)); }
    void arrive(const Navigation& navigation, const runtime::Hit& hit);
    [[nodiscard]] std::optional<runtime::Hit> within_region(const Navigation& navigation, Vec3 to) const;

    // These are in ground.cpp.
    [[nodiscard]] Corner funnel(Vec3 apex, std::size_t first) const;
    [[nodiscard]] std::optional<std::size_t> find_ahead(RegionId region) const;
    bool take_on_ground(const Navigation& navigation, const Route& route);
    void follow_on_ground(const Navigation& navigation);
    void shorten_on_ground(const Navigation& navigation);
    bool move_end_on_ground(const Navigation& navigation, const Place& target);
    Damage revalidate_on_ground(const Navigation& navigation);

    // These are in flight.cpp.
    [[nodiscard]] Corner corner_in_flight(std::size_t leg) const;
    bool take_in_flight(const Navigation& navigation, const Route& route);
    bool shorten_in_flight(const Navigation& navigation);
    bool move_end_in_flight(const Navigation& navigation, const Place& target);
    Damage revalidate_in_flight(const Navigation& navigation);

    Place place_;
    std::uint32_t stamp_ = 0;
    Extent extent_ = Extent::unfinished;
    /// From the end back to the agent, since that is where they change. Never empty.
    format::Storage<Leg> legs_;
    /// In flight: the latest point from which the next corner was in sight.
    Vec3 last_sighting_;
};

}  // namespace navbake::agents
