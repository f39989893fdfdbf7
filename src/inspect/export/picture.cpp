#include "inspect/export/formats.hpp"

#include <stb_image_write.h>

#include "format/walk_polygon.hpp"
#include "inspect/statistics.hpp"
#include "support/error.hpp"

namespace navbake::inspect {
namespace {

constexpr Colour kBackground{24, 28, 36}, kWall{245, 245, 245}, kJoin{255, 64, 200};
/// Pixels.
constexpr double kMargin = 8;

Colour outline_colour(Colour colour) {
    constexpr double kBrightness = 0.55;
    for (std::uint8_t& channel : colour) channel = std::uint8_t(channel * kBrightness);
    return colour;
}

/// Pixels with a depth buffer, for a view down one axis of layer space.
class Canvas {
public:
    /// `toward` points at the viewer.
    Canvas(const Box& bounds, Vec3 right, Vec3 toward, int size) {
        const Transform to_view = Transform{right, cross(right, toward), toward}.inverse();
        const Box seen = to_view(bounds);
        const double scale = (size - 2 * kMargin) / std::max({seen.size().x, seen.size().y, tolerance::kNegligible});
        to_pixels_ = Transform::translation({kMargin, kMargin, 0}) * Transform::scaling({scale, scale, 1}) *
                     Transform::translation(-seen.lo) * to_view;
        width_ = round_to_int(seen.size().x * scale + 2 * kMargin);
        height_ = round_to_int(seen.size().y * scale + 2 * kMargin);
        pixel_metres_ = 1 / scale;
        colours_.assign(std::size_t(width_) * height_, kBackground);
        depths_.assign(colours_.size(), std::numeric_limits<float>::lowest());
    }

    void fill(const Polygon& polygon, Colour colour) {
        for (int i = 1; i + 1 < polygon.size(); ++i) {
            fill(Triangle{to_pixels_(polygon[0]), to_pixels_(polygon[i]), to_pixels_(polygon[i + 1])}, colour);
        }
    }

    /// `lift`, in metres, lets the line show through what lies just in front of it.
    void line(Vec3 from, Vec3 to, Colour colour, double lift) {
        const Vec3 a = to_pixels_(from), b = to_pixels_(to);
        const int steps =
            std::clamp(ceil_to_int(std::max(std::abs(b.x - a.x), std::abs(b.y - a.y))), 1, width_ + height_);
        for (int step = 0; step <= steps; ++step) {
            const Vec3 p = lerp(a, b, double(step) / steps);
            plot(floor_to_int(p.x), floor_to_int(p.y), p.z + lift + 2 * pixel_metres_, colour);
        }
    }

    [[nodiscard]] std::string png() const {
        std::string bytes;
        const auto append = [](void* target, void* data, int size) {
            static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
        };
        if (stbi_write_png_to_func(append, &bytes, width_, height_, 3, colours_.data(), 0) == 0) throw std::bad_alloc();
        return bytes;
    }

private:
    void fill(const Triangle& t, Colour colour) {
        const Vec3 normal = area_normal(t);
        if (std::abs(normal.z) < tolerance::kArithmetic) return;
        const Box bounds = bounds_of(t);
        for (int y = std::max(0, floor_to_int(bounds.lo.y)); y < std::min(height_, ceil_to_int(bounds.hi.y)); ++y) {
            for (int x = std::max(0, floor_to_int(bounds.lo.x)); x < std::min(width_, ceil_to_int(bounds.hi.x)); ++x) {
                const Vec3 p{x + 0.5, y + 0.5, 0};
                const auto weight = [&](int i, int j) { return cross(t[i] - p, t[j] - p).z / normal.z; };
                const double a = weight(1, 2), b = weight(2, 0), c = weight(0, 1);
                if (std::min({a, b, c}) > -tolerance::kArithmetic)
                    plot(x, y, a * t[0].z + b * t[1].z + c * t[2].z, colour);
            }
        }
    }

    void plot(int x, int y, double depth, Colour colour) {
        if (x < 0 || y < 0 || x >= width_ || y >= height_) return;
        const std::size_t at = std::size_t(y) * width_ + x;
        if (float(depth) < depths_[at]) return;
        depths_[at] = float(depth);
        colours_[at] = colour;
    }

    Transform to_pixels_;
    double pixel_metres_;
    int width_, height_;
    std::vector<Colour> colours_;
    std::vector<float> depths_;
};

class RegionPainter {
public:
    RegionPainter(const Layer& layer, Canvas& canvas, const Plane& section)
        : layer_(layer), canvas_(canvas), section_(section) {}

    void paint(const Region& region, Colour colour) {
        if (layer_.kind == LayerKind::fly) return paint_cell(region, colour);
        if (layer_.kind == LayerKind::walk) {
            paint_polygon(region, colour);
        } else {
            layer_.for_each_neighbour(region,
                                      [&](const Region& other) { line(waypoint(region), waypoint(other), colour, 0); });
        }
        for (const Join& join : joins_of(layer_, region.id())) {
            line(lerp(join.start_a, join.start_b, 0.5), lerp(join.end_a, join.end_b, 0.5), kJoin, layer_.agent.height);
        }
    }

private:
    void line(Vec3 a, Vec3 b, Colour colour, double lift) {
        Interval shown;
        shown.keep_below(section_.excess(a), dot(section_.normal, b - a));
        if (!shown.empty()) canvas_.line(lerp(a, b, shown.enter), lerp(a, b, shown.leave), colour, lift);
    }

    void paint_cell(const Region& region, Colour colour) {
        Box slice = bounds_of(layer_, region);
        const int axis = largest_axis(section_.normal);
        if (section_.offset < slice.lo[axis] || section_.offset >= slice.hi[axis]) return;
        slice.lo[axis] = slice.hi[axis] = section_.offset;
        Polygon cut = box_side(slice, axis, true);
        for (const Plane& plane : planes_of(region)) cut.clip({plane.normal, plane.offset + tolerance::kArithmetic});
        canvas_.fill(cut, colour);
        for (int i = 0; i < cut.size(); ++i) canvas_.line(cut[i], cut.after(i), outline_colour(colour), 0);
    }

    void paint_polygon(const Region& region, Colour colour) {
        for_each_face(layer_, region, [&](Polygon face) {
            face.clip(section_);
            canvas_.fill(face, colour);
        });
        const format::WalkPolygon floor(region);
        const Polygon& outline = floor.outline();
        const double lift = layer_.agent.cell_height / 2;
        for (int edge = 0; edge < outline.size(); ++edge) {
            for (const Segment& stretch : trace_edge(floor, edge)) {
                line(stretch[0], stretch[1], outline_colour(colour), lift);
                if (floor.neighbour(layer_, edge) != kNoRegion) continue;
                for (const auto& [a, b] : walls_along(layer_, region.id(), stretch)) line(a, b, kWall, 2 * lift);
            }
        }
    }

    const Layer& layer_;
    Canvas& canvas_;
    Plane section_;
};

}  // namespace

std::string png_bytes(const Layer& layer, const PictureSettings& settings) {
    const Box bounds = statistics_of(layer).all.bounds;
    if (bounds.empty()) throw Error(Exit::nothing_navigable, "the layer has no regions to draw");

    Plane kept{{0, 1, 0}, layer.kind == LayerKind::fly ? bounds.centre().y : bounds.hi.y + 1};
    if (settings.section) {
        Vec3 direction;
        direction[int(settings.section->axis)] = 1;
        kept = {to_y_up(direction, layer.up), settings.section->at};
    }
    // A plan has the input's X to the right, or its Y where X is up. A section stands upright.
    const Vec3 plan_right = to_y_up(layer.up == Axis::x ? Vec3{0, 1, 0} : Vec3{1, 0, 0}, layer.up);
    Canvas canvas(bounds, kept.normal.y > 0 ? plan_right : cross({0, 1, 0}, kept.normal), kept.normal, settings.size);
    RegionPainter painter(layer, canvas, kept);
    layer.for_each_region(
        [&](const Region& region) { painter.paint(region, palette(colour_of(layer, region, settings.colouring))); });
    return canvas.png();
}

}  // namespace navbake::inspect
