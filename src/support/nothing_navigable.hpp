#pragma once

#include "support/error.hpp"

namespace navbake {

/// A stage found no floor or no free space. For one sector of a level, that is no failure.
class NothingNavigable : public Error {
public:
    explicit NothingNavigable(const std::string& message) : Error(Exit::nothing_navigable, message) {}
};

}  // namespace navbake
