#pragma once
// Every allowance for rounding, by the error that it covers. A length is in the unit of what it is compared with:
// metres, cells or lattice steps. None of these is a setting, and changing one changes the bytes of blobs.

namespace navbake {

/// Beyond every coordinate, length and cost. Unlike infinity, it gives no NaN in a sum or a product with zero.
constexpr double kHuge = 0x1p996;

namespace tolerance {

// ---- Lengths
/// A few operations on doubles as large as a lattice's 65,535 steps.
constexpr double kArithmetic = 1e-9;
/// The narrowest polygon that clipping keeps. Its neighbours still meet across it, within `kClipping`.
constexpr double kThinnest = 1e-8;
/// A point that was made by clipping, or that passed from one frame to a turned one.
constexpr double kClipping = 1e-7;
/// A coordinate that went through a frame's transform and back, up to a million kilometres from the origin.
constexpr double kTransform = 1e-6;
/// A margin above `kTransform`, by which touching counts as overlapping and a point stays off a wall.
constexpr double kContact = 1e-5;
/// A coordinate of up to a thousand that was stored in single precision.
constexpr double kSingle = 1e-4;
/// A millimetre, or a thousandth of a cell: more than any rounding in a mesh file, and too little to matter to an
/// agent.
constexpr double kNegligible = 1e-3;

// ---- Areas, and volumes. Anything smaller is a line or a point.
/// Of a shape whose corners are the input's own.
constexpr double kExactArea = 1e-12;
/// Of a shape whose corners are off by `kArithmetic`.
constexpr double kArea = 1e-9;
/// Of a shape with a corner that is off by `kClipping`.
constexpr double kClippedArea = 1e-7;
/// Of a shape on a lattice, where the smallest true triangle has half a square step.
constexpr double kLatticeArea = 1e-6;
/// Of what is left where two polygons were cut from each other.
constexpr double kSliverArea = 1e-5;

// ---- Ratios: fractions of a segment, barycentric coordinates, components of unit vectors
/// After one operation or two. One less this is the last fraction before the end of a segment.
constexpr double kExactRatio = 1e-12;
/// Of an intersection that must count as inside both of two triangles that share an edge.
constexpr double kEdgeRatio = 1e-10;
/// After a division by a length that was rounded itself.
constexpr double kRatio = 1e-9;
/// Of values that were read or computed in single precision.
constexpr double kSingleRatio = 1e-7;
/// After several operations in single precision, or a rotation that was typed with six digits.
constexpr double kLooseRatio = 1e-6;

// ---- Divisors that count as zero
constexpr double kZeroLengthSquared = 1e-30;
constexpr double kZeroArea = 1e-100;

}  // namespace tolerance
}  // namespace navbake
