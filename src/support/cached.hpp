#pragma once

#include "support/serialize.hpp"
#include "support/step_cache.hpp"

namespace navbake {

/// The digest of a step's name and inputs. Their padding counts, so pass no struct that has any.
[[nodiscard]] Digest key_of(const std::string& step, const auto&... inputs) {
    return digest_of(to_bytes(step, inputs...));
}

/// An agent's settings, for a key.
[[nodiscard]] auto numbers_of(const auto& agent) {
    return std::tuple(agent.radius, agent.height, agent.climb, agent.slope, agent.cell, agent.cell_height, agent.gap,
                      agent.ledge_margin);
}

/// The result of `step`, from the cache if that has it.
template <class Step>
[[nodiscard]] auto cached(StepCache& cache, Digest key, Step&& step) {
    std::invoke_result_t<Step> result;
    if (std::optional<std::string> bytes = cache.find(key)) {
        from_bytes(std::move(*bytes), result);
    } else {
        result = step();
        cache.store(key, to_bytes(result));
    }
    return result;
}

}  // namespace navbake
