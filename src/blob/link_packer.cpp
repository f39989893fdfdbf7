#include "blob/link_packer.hpp"

#include <algorithm>
#include <bit>
#include <optional>

namespace navbake::blob {
namespace {

using Run = std::span<const std::uint32_t>;

/// Finds runs in a growing array as a compressor finds matches: by hash tables that remember the latest position.
/// A collision costs a missed match, never a wrong one.
class SharedArray {
public:
    explicit SharedArray(std::size_t expected)
        : shift_(64 - std::clamp(int(std::bit_width(expected * 2)), 4, 22)),
          whole_(std::size_t{1} << (64 - shift_)),
          by_start_(whole_) {}

    std::uint32_t place(Run run) {
        std::uint32_t& remembered = whole_[slot(run)];
        if (holds(remembered, run)) return remembered;
        for (const std::size_t prefix : kPrefixes) {
            if (run.size() < prefix) continue;
            if (const std::uint32_t at = by_start_[slot(run.first(prefix))]; holds(at, run)) return remembered = at;
        }
        return remembered = append(run);
    }

    std::vector<std::uint32_t> values;

private:
    static constexpr std::size_t kPrefixes[] = {4, 2};

    [[nodiscard]] std::size_t slot(Run run) const {
        std::uint64_t hash = run.size();
        for (const std::uint32_t value : run) hash = (std::rotl(hash, 23) ^ value) * 0x9E3779B97F4A7C15U;
        return hash >> shift_;
    }

    [[nodiscard]] bool holds(std::size_t at, Run run) const {
        return at + run.size() <= values.size() && std::equal(run.begin(), run.end(), values.begin() + at);
    }

    std::uint32_t append(Run run) {
        const std::size_t old_size = values.size();
        std::size_t overlap = std::min({run.size(), old_size, std::size_t{16}});
        while (overlap > 0 && !holds(old_size - overlap, run.first(overlap))) --overlap;
        values.insert(values.end(), run.begin() + overlap, run.end());
        for (const std::size_t prefix : kPrefixes) {
            for (std::size_t end = std::max(old_size + 1, prefix); end <= values.size(); ++end) {
                by_start_[slot(Run(values).subspan(end - prefix, prefix))] = static_cast<std::uint32_t>(end - prefix);
            }
        }
        return static_cast<std::uint32_t>(old_size - overlap);
    }

    int shift_;
    std::vector<std::uint32_t> whole_, by_start_;
};

}  // namespace

PackedRuns pack_runs(const Lists<std::uint32_t>& runs) {
    // Longer runs go first, so that shorter ones can be found in them.
    constexpr std::uint32_t kLong = 16;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> by_length;
    by_length.reserve(runs.size());
    for (std::uint32_t i = 0; i < runs.size(); ++i)
        by_length.emplace_back(kLong - std::min<std::size_t>(runs[i].size(), kLong), i);
    const auto order = Lists<std::uint32_t>::grouped(kLong + 1, by_length);

    SharedArray array(runs.items.size());
    std::vector<std::uint32_t> offsets(runs.size());
    for (const std::uint32_t i : order.items) offsets[i] = array.place(runs[i]);
    return {std::move(offsets), std::move(array.values)};
}

}  // namespace navbake::blob
