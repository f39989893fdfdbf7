// Every header and every name that format 1 installed.

#include <geometry/box.hpp>
#include <geometry/box_tree.hpp>
#include <geometry/distance.hpp>
#include <geometry/hash.hpp>
#include <geometry/normal_codec.hpp>
#include <geometry/polygon.hpp>
#include <geometry/transform.hpp>
#include <geometry/triangle.hpp>
#include <geometry/triangle_tree.hpp>
#include <geometry/vec.hpp>
#include <runtime/blob.hpp>
#include <runtime/cell.hpp>
#include <runtime/checksum.hpp>
#include <runtime/compass.hpp>
#include <runtime/corridor.hpp>
#include <runtime/doors.hpp>
#include <runtime/filter.hpp>
#include <runtime/flight_path.hpp>
#include <runtime/floor.hpp>
#include <runtime/follower.hpp>
#include <runtime/ground_path.hpp>
#include <runtime/layer.hpp>
#include <runtime/locate.hpp>
#include <runtime/mapped_file.hpp>
#include <runtime/overlay.hpp>
#include <runtime/piece.hpp>
#include <runtime/probe.hpp>
#include <runtime/query.hpp>
#include <runtime/search.hpp>
#include <runtime/spline.hpp>
#include <runtime/surface.hpp>
#include <runtime/trace.hpp>
#include <runtime/types.hpp>
#include <runtime/validate.hpp>
#include <runtime/walls.hpp>

namespace released {

using navbake::Agent, navbake::Axis, navbake::Bearings, navbake::Box, navbake::BoxOf, navbake::BoxTree, navbake::Cut,
    navbake::DetailTriangle, navbake::IndexedMesh, navbake::Int3, navbake::IntBox, navbake::Interval, navbake::Join,
    navbake::JoinKind, navbake::LayerKind, navbake::PackedNormal, navbake::Plane, navbake::Polygon, navbake::RegionId,
    navbake::Seam, navbake::Transform, navbake::Triangle, navbake::TriangleTree, navbake::Vec3, navbake::Vector3,
    navbake::abs, navbake::area, navbake::area_normal, navbake::bounds_of, navbake::box_side, navbake::box_triangles,
    navbake::ceil_to_int, navbake::clip_segment, navbake::closest_fraction, navbake::closest_on_segment,
    navbake::closest_on_triangle, navbake::cross, navbake::crossing, navbake::cut_box_face, navbake::cut_box_volume,
    navbake::distance, navbake::distance_squared, navbake::dot, navbake::flat, navbake::flat_distance,
    navbake::floor_to_int, navbake::from_y_up, navbake::hash_of, navbake::is_finite, navbake::kFormatVersion,
    navbake::kIndexFanOut, navbake::kLandmarks, navbake::kLatticeMax, navbake::kMaxCorners, navbake::kMaxCuts,
    navbake::kMaxRegions, navbake::kNoRegion, navbake::kOnEdge, navbake::largest_axis, navbake::length,
    navbake::length_squared, navbake::lerp, navbake::max, navbake::min, navbake::name_of, navbake::normal_direction,
    navbake::normalized, navbake::pack_normal, navbake::round_to_int, navbake::scrambled, navbake::segment_distance,
    navbake::share_face, navbake::signed_volume, navbake::to_box, navbake::to_vec, navbake::to_y_up,
    navbake::triangles_of, navbake::turn, navbake::unpack_normal, navbake::weld;

using navbake::runtime::Area, navbake::runtime::Blob, navbake::runtime::Buffer, navbake::runtime::Cell,
    navbake::runtime::CellShape, navbake::runtime::Checks, navbake::runtime::Compass, navbake::runtime::Corridor,
    navbake::runtime::Door, navbake::runtime::Doors, navbake::runtime::Edge, navbake::runtime::Entry,
    navbake::runtime::Filter, navbake::runtime::FlightPath, navbake::runtime::Floor, navbake::runtime::FollowSettings,
    navbake::runtime::Follower, navbake::runtime::Frame, navbake::runtime::GroundPath, navbake::runtime::Hit,
    navbake::runtime::Layer, navbake::runtime::MappedFile, navbake::runtime::NearestWall, navbake::runtime::Note,
    navbake::runtime::Numbers, navbake::runtime::OpenError, navbake::runtime::Overlay, navbake::runtime::Part,
    navbake::runtime::Path, navbake::runtime::PathOptions, navbake::runtime::Piece, navbake::runtime::Place,
    navbake::runtime::Probe, navbake::runtime::Query, navbake::runtime::Reached, navbake::runtime::Region,
    navbake::runtime::Sample, navbake::runtime::Search, navbake::runtime::Shape, navbake::runtime::Spline,
    navbake::runtime::Status, navbake::runtime::Step, navbake::runtime::StoredBox, navbake::runtime::StoredJoin,
    navbake::runtime::StoredPoint, navbake::runtime::Surface, navbake::runtime::Traced, navbake::runtime::Vicinity,
    navbake::runtime::Visitor, navbake::runtime::Volume, navbake::runtime::Whole, navbake::runtime::apparent_goal,
    navbake::runtime::arrival, navbake::runtime::best_crossing, navbake::runtime::best_fraction,
    navbake::runtime::checksum, navbake::runtime::checksum_offset, navbake::runtime::closest_point,
    navbake::runtime::corner_of, navbake::runtime::default_snap, navbake::runtime::describe,
    navbake::runtime::detail_on_lattice, navbake::runtime::for_each_portal, navbake::runtime::for_each_wall,
    navbake::runtime::holds, navbake::runtime::is_valid, navbake::runtime::kPerEdgeStep, navbake::runtime::locate,
    navbake::runtime::name_of, navbake::runtime::normal_of, navbake::runtime::outline_of,
    navbake::runtime::portal_between, navbake::runtime::portal_of, navbake::runtime::seal, navbake::runtime::subtract,
    navbake::runtime::trace, navbake::runtime::underfoot, navbake::runtime::unzigzag, navbake::runtime::waypoint,
    navbake::runtime::zigzag;

}  // namespace released
