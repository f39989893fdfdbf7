#include "runtime/follower.hpp"

namespace navbake::runtime {

Follower::Follower(Vec3 position, const FollowSettings& settings, std::size_t room, std::pmr::memory_resource* memory)
    : settings_(settings), points_(std::max<std::size_t>(room, 4), memory) {
    points_.push(position);
}

void Follower::reset(Vec3 position) {
    points_.clear();
    points_.push(position);
    aim_.reset();
    status_ = Status::no_path;
}

/// Ends the path about `lead` ahead, at a point from which a search can start: not in mid-jump, nor between waypoints.
void Follower::cut_path_ahead(const Query& query) {
    double left = settings_.lead;
    for (std::size_t i = 1; i < points_.size(); ++i) {
        const double run = distance(points_[i - 1], points_[i]);
        if (run > left) {
            const Vec3 point = lerp(points_[i - 1], points_[i], left / run);
            if (query.layer().kind != LayerKind::graph && query.locate(point)) points_[i] = point;
            return points_.truncate(i + 1);
        }
        left -= run;
    }
}

void Follower::walk(double distance) {
    std::size_t passed = 0;
    for (; passed + 1 < points_.size() && distance > 0; ++passed) {
        const double run = length(points_[passed + 1] - points_[passed]);
        if (run > distance) {
            points_[passed] = lerp(points_[passed], points_[passed + 1], distance / run);
            break;
        }
        distance -= run;
    }
    points_.truncate(std::shift_left(points_.begin(), points_.end(), std::ptrdiff_t(passed)) - points_.begin());
}

Status Follower::update(Query& query, Vec3 target, double distance) {
    if (points_.overflowed() && points_.size() == 1) reset(position());
    if (status_ != Status::searching && (!aim_ || length(target - *aim_) > settings_.tolerance)) {
        cut_path_ahead(query);
        query.begin_path(points_.back(), target, settings_.path);
        aim_ = target;
        status_ = Status::searching;
    }
    if (status_ == Status::searching) {
        const Path path = query.continue_path(settings_.budget);
        status_ = path.status;
        for (const Vec3& point : path.points) {
            if (point != points_.back()) points_.push(point);
        }
    }
    walk(distance);
    return status_;
}

}  // namespace navbake::runtime
