#pragma once

#include <optional>

#include "support/digest.hpp"

namespace navbake {

/// The results of steps of earlier bakes, each under a digest of all that the step read. Any thread may use it,
/// and it throws nothing.
class StepCache {
public:
    virtual ~StepCache() = default;

    [[nodiscard]] virtual std::optional<std::string> find(Digest key) = 0;
    virtual void store(Digest key, std::string bytes) = 0;
};

}  // namespace navbake
