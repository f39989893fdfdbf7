// Vectors over the eight rows of a block, or the eight samples of a row. A vector holds `kLanes` of the eight.
// Every target must give the same bits: no fused multiply-add, no approximation, no sum that depends on `kLanes`.

constexpr hn::CappedTag<float, kBlockSamples> kFloats;
constexpr hn::CappedTag<std::int32_t, kBlockSamples> kInts;
constexpr int kLanes = int(hn::MaxLanes(kFloats));
using VecF = hn::Vec<decltype(kFloats)>;
using VecI = hn::Vec<decltype(kInts)>;

HWY_INLINE VecF all(float value) { return Set(kFloats, value); }
HWY_INLINE VecI all(int value) { return Set(kInts, value); }
HWY_INLINE VecF load(const float& first) { return LoadU(kFloats, &first); }
HWY_INLINE VecI load(const int& first) { return LoadU(kInts, &first); }
HWY_INLINE VecF counting_from(float first) { return Iota(kFloats, 0) + all(first); }

/// These give `b` where `a` is NaN. Highway's `Min` and `Max` do that only on x86.
HWY_INLINE VecF lower(VecF a, VecF b) { return kIsX86 ? Min(a, b) : IfThenElse(a < b, a, b); }
HWY_INLINE VecF higher(VecF a, VecF b) { return kIsX86 ? Max(a, b) : IfThenElse(a > b, a, b); }
HWY_INLINE VecF clamped(VecF values, float lo, float hi) { return lower(higher(values, all(lo)), all(hi)); }

/// A bit for each lane of a comparison.
HWY_INLINE Mask bits_of(hn::Mask<decltype(kFloats)> truths) {
    std::array<std::uint8_t, 8> bytes;
    StoreMaskBits(kFloats, truths, bytes.data());
    return bytes[0];
}

/// The reverse, from the lowest bits.
HWY_INLINE auto lanes_of(Mask bits) { return RebindMask(kFloats, TestBit(all(int(bits)), all(1) << Iota(kInts, 0))); }

/// What a convex shape covers of one row of blocks: in each row of samples, from `first` up to, but without, `end`.
struct Scanlines {
    std::array<int, kBlockSamples> first, end;

    /// In the rows from `z` on, takes the samples whose centres lie both between `from` and `to`, and between `left`
    /// and `right`. `left` is not negative.
    void set(int z, VecF from, VecF to, float left, float right) {
        from = clamped(from, left, right);
        to = higher(lower(to, all(right)), from);
        StoreU(ConvertTo(kInts, from + all(0.5F)), kInts, &first[z]);
        StoreU(ConvertTo(kInts, to + all(0.5F)), kInts, &end[z]);
    }

    [[nodiscard]] Mask samples_in(int block) const {
        static_assert(std::endian::native == std::endian::little);
        const auto bit_at = [&](VecI x) {
            return all(1) << Clamp(x - all(block * kBlockSamples), all(0), all(kBlockSamples));
        };
        std::array<std::uint8_t, kBlockSamples> rows;
        for (int z = 0; z < kBlockSamples; z += kLanes) {
            const auto bits =
                BitCast(hn::RebindToUnsigned<decltype(kInts)>(), bit_at(load(end[z])) - bit_at(load(first[z])));
            StoreU(U8FromU32(bits), hn::Rebind<std::uint8_t, decltype(kInts)>(), &rows[z]);
        }
        return std::bit_cast<Mask>(rows);
    }

    /// The first and last block with any samples. If there are none, they are the wrong way round.
    [[nodiscard]] std::pair<int, int> blocks() const {
        VecI least = all(INT32_MAX), most = all(0);
        for (int z = 0; z < kBlockSamples; z += kLanes) {
            const auto is_empty = load(first[z]) == load(end[z]);
            least = Min(least, IfThenElse(is_empty, least, load(first[z])));
            most = Max(most, IfThenZeroElse(is_empty, load(end[z])));
        }
        return {GetLane(MinOfLanes(kInts, least)) >> 3, (GetLane(MaxOfLanes(kInts, most)) - 1) >> 3};
    }
};

/// The heights of a face above `level`, at the samples of a block from `bit` on.
HWY_INLINE VecF sample_heights(const TileFace& face, Point block, double level, int bit) {
    const Vec3 first = sample_centre(block * kBlockSamples);
    const VecF x = Iota(kFloats, bit & (kBlockSamples - kLanes));
    const VecF first_row = all(float(face.plane_at(first.x, first.z) - level)) + x * all(float(face.rise_x));
    const VecF row = first_row + all(float(face.rise_z) * float(bit >> 3));
    return clamped(row, float(face.heights.lo - level), float(face.heights.hi - level));
}
