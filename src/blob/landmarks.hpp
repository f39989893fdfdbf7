#pragma once
// A few landmarks that lie far apart, and how far each vertex is from them on foot. No way between two places can be
// shorter than the difference of their distances, which lets a search pass over dead ends (Goldberg and Harrelson,
// 2005).

#include "blob/model.hpp"

namespace navbake::blob {

struct Landmarks {
    /// Metres.
    float step = 0;
    /// For each piece, and for each of its vertices that is connected to the landmarks.
    std::vector<std::vector<LandmarkDistances>> bearings;
};

/// Puts the landmarks on the largest component, and moves its vertices to the front of their pieces. Only a large walk
/// layer gets any, and only if it places each piece once and whole.
[[nodiscard]] Landmarks place_landmarks(Layer& layer);

}  // namespace navbake::blob
