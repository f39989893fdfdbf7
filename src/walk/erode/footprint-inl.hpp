/// The part of a face within a band of heights, seen from above and grown by a radius: its Minkowski sum with a disc.
class ClippedFootprint {
public:
    /// `size` is the side of the field, in samples.
    ClippedFootprint(const TileFace& face, double radius, int size)
        : face_(face), radius_(float(radius)), size_(float(size)) {}

    /// The block's samples whose centres are inside. It is quickest along a row, while the band stays the same.
    [[nodiscard]] Mask samples_in(HeightRange band, Point block) {
        band = {std::max(band.lo, face_.heights.lo), std::min(band.hi, face_.heights.hi)};
        if (band.size() < 0) return 0;
        if (band.lo != band_.lo || band.hi != band_.hi) clip(band);
        if (block.z != row_) scan(block.z);
        return scanlines_.samples_in(block.x);
    }

private:
    /// An edge of the clipped face.
    struct Edge {
        float x, z, along_x, along_z, radius_squared;
        /// Fractions of the edge: from one row to the next, and from the point that is level with a row to the one
        /// whose disc reaches furthest along it.
        float per_row, lead;
    };

    /// Each edge of the triangle gives its start if that is in the band, and then its crossings: six corners at most.
    void clip(HeightRange band) {
        band_ = band;
        row_ = -1;
        count_ = 0;
        const auto add = [&](Vec3 p) { edges_[count_++] = {.x = float(p.x), .z = float(p.z)}; };
        for (int k = 0; k < 3; ++k) {
            const Vec3 a = face_.corners[k], b = face_.corners[k == 2 ? 0 : k + 1];
            if (a.y >= band.lo && a.y <= band.hi) add(a);
            for (const double y : {a.y < b.y ? band.lo : band.hi, a.y < b.y ? band.hi : band.lo}) {
                if (y > std::min(a.y, b.y) && y < std::max(a.y, b.y)) add(lerp(a, b, (y - a.y) / (b.y - a.y)));
            }
        }
        for (int k = 0; k < count_; ++k) {
            Edge &edge = edges_[k], &next = edges_[k + 1 == count_ ? 0 : k + 1];
            edge.along_x = next.x - edge.x;
            edge.along_z = next.z - edge.z;
            const float length = std::sqrt(edge.along_x * edge.along_x + edge.along_z * edge.along_z);
            // Wider discs make up for the rounding of far corners, and keep a disc that touches a row from missing it.
            const float radius = radius_ + float(tolerance::kLooseRatio) * (length + size_);
            edge.radius_squared = radius * radius;
            if (edge.along_z * edge.along_z <= float(tolerance::kExactArea)) continue;
            edge.per_row = 1 / edge.along_z;
            edge.lead = radius_ * edge.along_x / length * std::abs(edge.per_row);
        }
    }

    /// The footprint is convex, and made of discs round the points of its edges. On each edge, one point's disc reaches
    /// furthest to the left in a row, and one furthest to the right.
    void scan(int row) {
        row_ = row;
        for (int z = 0; z < kBlockSamples; z += kLanes) {
            const VecF rows = counting_from(float(row * kBlockSamples + z) + 0.5F);
            VecF from = all(size_), to = all(0.0F);
            for (const Edge& edge : std::span(edges_).first(count_)) {
                const VecF up = rows - all(edge.z), level = up * all(edge.per_row);
                const VecF left = clamped(level - all(edge.lead), 0, 1);
                const VecF right = clamped(level + all(edge.lead), 0, 1);
                const VecF left_up = up - left * all(edge.along_z), right_up = up - right * all(edge.along_z);
                // A disc that misses the row gives NaN, which `lower` and `higher` ignore.
                const VecF squared = all(edge.radius_squared);
                from = lower(all(edge.x) + left * all(edge.along_x) - Sqrt(squared - left_up * left_up), from);
                to = higher(all(edge.x) + right * all(edge.along_x) + Sqrt(squared - right_up * right_up), to);
            }
            scanlines_.set(z, from, to, 0, size_);
        }
    }

    const TileFace& face_;
    float radius_, size_;
    HeightRange band_;
    std::array<Edge, 6> edges_;
    int count_ = 0, row_ = -1;
    Scanlines scanlines_;
};
