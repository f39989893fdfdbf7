#include "inspect/play/player.hpp"

#include <fmt/format.h>

#include <map>

#include "blob/file.hpp"
#include "inspect/path_json.hpp"
#include "inspect/play/cast.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"
#include "support/wording.hpp"
#include "world/world.hpp"

namespace navbake::inspect {
namespace {

using world::Obstacle, world::Refusal;

/// A query starts with the first room, and gets more when a path needs it.
constexpr std::size_t kFirstRoom = 4096, kMostRoom = std::size_t{1} << 21;
/// Seconds.
constexpr double kLongestStep = 3600;

[[noreturn]] void refuse_id(const std::string& name) {
    fail_line(fmt::format("the id {} is in use; move or remove that one", in_quotes(name)));
}

void check(Refusal refusal, std::string_view subject) {
    if (refusal != Refusal::none) fail_line(fmt::format("{}: {}", subject, describe(refusal)));
}

Obstacle obstacle_of(const ScriptLine& line) {
    if (int{line.has("box")} + int{line.has("cylinder")} + int{line.has("hull")} != 1)
        fail_line(R"(an obstacle needs one of "box", "cylinder" and "hull")");
    if (line.has("hull")) return Obstacle::hull(line.points("hull"));

    if (line.has("cylinder")) {
        const ScriptLine cylinder = line.member("cylinder");
        cylinder.allow({"from", "to", "radius"});
        if (cylinder.point("from") == cylinder.point("to")) cylinder.refuse("to", R"(apart from "from")");
        return Obstacle::cylinder(cylinder.point("from"), cylinder.point("to"), cylinder.length("radius"));
    }

    const std::vector<Vec3> corners = line.points("box");
    if (corners.size() != 2) line.refuse("box", "two opposite corners");
    return Obstacle::box({min(corners[0], corners[1]), max(corners[0], corners[1])});
}

}  // namespace

class Player::State {
public:
    State(std::filesystem::path folder, std::string layer, bool is_recorded)
        : folder_(std::move(folder)), layer_(std::move(layer)), is_recorded_(is_recorded) {}

    [[nodiscard]] std::string recording() const { return "time,id,x,y,z,state\n" + (cast_ ? cast_->recording() : ""); }

    std::string answer(std::string_view text, std::size_t number) {
        watch_ = Stopwatch();
        try {
            const ScriptLine line(text);
            if (line.text("op") == "path") return find_path(line);
            if (line.text("op") == "step") return step(line);
            if (!direct_agents(line)) edit(line);
            return fmt::format(R"({{"status":"ok","micros":{:.2f}}})", micros());
        } catch (const Error& error) {
            const Json message = fmt::format("line {}: {}", number, error.what());
            return fmt::format(R"({{"status":"error","message":{},"micros":{:.2f}}})", json_text(message), micros());
        }
    }

private:
    struct Item {
        world::Id id;
        Transform pose;
        /// Nothing for a part.
        std::optional<Obstacle> obstacle;

        /// An obstacle turns about its own centre.
        [[nodiscard]] Transform placement() const {
            if (!obstacle) return pose;
            Box bounds;
            for (const Vec3& point : obstacle->points) bounds.add(point);
            return Transform::translation(bounds.centre()) * pose * Transform::translation(-bounds.centre());
        }
    };

    [[nodiscard]] double micros() const { return watch_.seconds() * 1e6; }

    void edit(const ScriptLine& line) {
        const std::string op = line.text("op");
        if (op == "close" || op == "open") return set_open(line, op == "open");

        if (op == "add") {
            add_part(line);
        } else if (op == "obstacle") {
            add_obstacle(line);
        } else if (op == "move") {
            move(line);
        } else if (op == "remove") {
            line.allow({"id"});
            check(world_->remove(known(line).id), in_quotes(line.text("id")));
            items_.erase(line.text("id"));
        } else {
            line.refuse("op", "add, move, remove, obstacle, close, open, path, agent, formation or step");
        }
        world_->update();
        snapshot_ = world_->snapshot();
        query_.use(snapshot_.layer());
        if (cast_) cast_->crowd().use(snapshot_);
    }

    /// False if the line is not about an agent or a formation.
    bool direct_agents(const ScriptLine& line) {
        const std::string op = line.text("op");
        if (op == "agent" || op == "formation") {
            if (!has_agent_) fail_line("the world has no part for an agent to move in; add one first");
            if (items_.contains(line.text("id"))) refuse_id(line.text("id"));
            op == "agent" ? cast().agent(line) : cast().formation(line);
            return true;
        }
        if ((op != "move" && op != "remove") || !cast_ || !cast_->has(line.text("id"))) return false;
        op == "move" ? cast_->move(line) : cast_->remove(line);
        return true;
    }

    Cast& cast() { return cast_ ? *cast_ : cast_.emplace(snapshot_, query_.filter, is_recorded_); }

    std::string step(const ScriptLine& line) {
        line.allow({"seconds"});
        const double seconds = line.number("seconds", 0, kLongestStep);
        if (has_agent_) cast().step(seconds);
        const double taken = micros();
        return fmt::format(R"({{"status":"ok",{}"micros":{:.2f}}})",
                           cast_ ? cast_->agents_json() : R"("agents":{},"states":{},)", taken);
    }

    [[nodiscard]] std::string new_name(const ScriptLine& line) const {
        std::string name = line.text("id");
        if (items_.contains(name) || (cast_ && cast_->has(name))) refuse_id(name);
        return name;
    }

    Item& known(const ScriptLine& line) {
        const auto found = items_.find(line.text("id"));
        if (found == items_.end())
            fail_line(fmt::format("nothing has the id {}; add it first", in_quotes(line.text("id"))));
        return found->second;
    }

    /// Each file is read once for as long as something uses it.
    std::shared_ptr<const blob::File> file_at(const std::filesystem::path& path) {
        std::weak_ptr<const blob::File>& known = files_[path];
        std::shared_ptr<const blob::File> file = known.lock();
        if (!file) known = file = std::make_shared<const blob::File>(blob::File::read(path));
        return file;
    }

    void add_part(const ScriptLine& line) {
        line.allow({"id", "blob", "position", "rotation"});
        const std::string name = new_name(line);
        const Transform pose = line.pose({});
        std::string source = line.text("blob");
        std::ranges::replace(source, '\\', '/');
        const std::filesystem::path path = (folder_ / source).lexically_normal();
        const std::shared_ptr<const blob::File> file = file_at(path);
        const format::Layer& layer = file->layer(layer_);
        watch_ = Stopwatch();

        // The first part decides what the world is like.
        std::unique_ptr<world::World> first = has_agent_ ? nullptr : std::make_unique<world::World>(layer);
        const world::Added added = (first ? first : world_)->add({file, &**file}, pose, name);
        check(added.refusal, path.string());
        if (first) begin_world(std::move(first), layer);
        items_.emplace(name, Item{added.id, pose});
    }

    void begin_world(std::unique_ptr<world::World> first, const format::Layer& layer) {
        world_ = std::move(first);
        layer_ = layer.name;
        has_agent_ = true;
        for (auto& [name, item] : items_) item.id = world_->add(*item.obstacle, item.placement()).id;
        snapshot_ = world_->snapshot();
        query_ = runtime::Query(snapshot_.layer(), room_);
    }

    void add_obstacle(const ScriptLine& line) {
        line.allow({"id", "box", "cylinder", "hull", "position", "rotation", "area"});
        const std::string name = new_name(line);
        Item item{.pose = line.pose({}), .obstacle = obstacle_of(line)};
        item.obstacle->name = name;
        if (line.has("area")) item.obstacle->area = lower_case(line.text("area"));

        const world::Added added = world_->add(*item.obstacle, item.placement());
        check(added.refusal, in_quotes(name));
        item.id = added.id;
        items_.emplace(name, std::move(item));
    }

    void move(const ScriptLine& line) {
        line.allow({"id", "position", "rotation"});
        Item moved = known(line);
        moved.pose = line.pose(moved.pose);
        check(world_->move(moved.id, moved.placement()), in_quotes(line.text("id")));
        known(line).pose = moved.pose;
    }

    void set_open(const ScriptLine& line, bool open) {
        line.allow({"name"});
        const std::string name = line.text("name");
        const auto area = std::ranges::find(query_.layer().areas, lower_case(name), &format::Area::name);
        const bool is_type = area != query_.layer().areas.end();
        if (is_type) query_.filter.set_area_cost(name, open ? area->cost : runtime::Filter::kClosed);
        const bool is_volume = query_.filter.set_volume_open(name, open),
                   is_link = query_.filter.set_link_open(name, open);
        if (!is_type && !is_volume && !is_link)
            fail_line(fmt::format("the world has no area type, volume or link {}", in_quotes(name)));
        if (cast_) cast_->crowd().edit_filter() = query_.filter;
    }

    std::string find_path(const ScriptLine& line) {
        line.allow({"from", "to", "snap", "partial", "smooth", "exact", "rough"});
        const Vec3 from = line.point("from"), to = line.point("to");
        const runtime::PathOptions options{line.has("snap") ? std::optional(line.length("snap")) : std::nullopt,
                                           line.is_on("partial"), line.is_on("smooth"), line.is_on("exact"),
                                           line.is_on("rough")};

        for (;; enlarge_query()) {
            watch_ = Stopwatch();
            query_.use(snapshot_.layer_for(from, to));
            const runtime::Path path = query_.find_path(from, to, options);
            if (path.status != runtime::Status::too_long || room_ >= kMostRoom)
                return path_json(query_, path, micros());
        }
    }

    void enlarge_query() {
        runtime::Query larger(snapshot_.layer(), room_ *= 8);
        larger.filter = query_.filter;
        query_ = std::move(larger);
    }

    std::filesystem::path folder_;
    std::string layer_;
    std::map<std::filesystem::path, std::weak_ptr<const blob::File>> files_;
    std::map<std::string, Item> items_;
    Stopwatch watch_;

    /// Until the first part comes, it only holds obstacles.
    std::unique_ptr<world::World> world_ = std::make_unique<world::World>(format::Layer{});
    bool has_agent_ = false;
    world::Snapshot snapshot_ = world_->snapshot();
    std::size_t room_ = kFirstRoom;
    runtime::Query query_{snapshot_.layer(), room_};

    bool is_recorded_;
    std::optional<Cast> cast_;
};

Player::Player(std::filesystem::path folder, std::string layer, bool is_recorded)
    : state_(std::make_unique<State>(std::move(folder), std::move(layer), is_recorded)) {}
Player::~Player() = default;

std::string Player::answer(std::string_view line, std::size_t number) { return state_->answer(line, number); }

std::string Player::recording() const { return state_->recording(); }

}  // namespace navbake::inspect
