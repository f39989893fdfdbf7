#pragma once

#include <string>

#include "format/blob.hpp"

namespace navbake::inspect {

struct FailedQuery {
    std::string text;
    Vec3 from, to;
};

/// What a page shows beside the blob. Positions are in layer space.
struct ViewExtras {
    std::string title;
    /// The index of the layer that is shown first, and that the paths belong to.
    std::size_t layer = 0;
    /// Empty means the collision geometry in the blob, if there is any.
    std::vector<Triangle> source;
    std::vector<std::vector<Vec3>> paths;
    /// Marked like the blob's own warnings.
    std::vector<FailedQuery> failures;
    /// The CSV of `play --record`, or empty.
    std::string recording;
};

/// One HTML file that needs no other, and no network.
[[nodiscard]] std::string view_page(const format::Blob& blob, const ViewExtras& extras);

/// page/index.html with its style and scripts inside it, as the build embeds it.
[[nodiscard]] std::string_view page_template();

/// The WebAssembly module of module/. Empty if the build had no compiler for it.
[[nodiscard]] std::string_view viewer_runtime();

}  // namespace navbake::inspect
