#pragma once

#include "inspect/regions.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"

namespace navbake::inspect {

/// What `verify` found, with positions in the input's axes.
using Faults = Warnings;
using Fault = std::optional<Warning>;

/// Gathers the first fault of each region, in order of id. `check(Region)` runs on all threads, and returns a
/// `Fault` whose position is in layer space.
template <class Check>
Faults check_regions(const Layer& layer, Check&& check) {
    constexpr RegionId kBatch = 32;
    const auto batches = parallel_map((layer.id_count + kBatch - 1) / kBatch, [&](std::size_t batch) {
        Faults faults;
        for (RegionId id = batch * kBatch; id < std::min<std::size_t>(layer.id_count, (batch + 1) * kBatch); ++id) {
            if (!layer.exists(id)) continue;
            if (const Fault fault = check(layer.region(id))) {
                faults.push_back(
                    {"region " + std::to_string(id) + " " + fault->message, from_y_up(*fault->position, layer.up)});
            }
        }
        return faults;
    });
    Faults all;
    for (const Faults& faults : batches) all.insert(all.end(), faults.begin(), faults.end());
    return all;
}

}  // namespace navbake::inspect
