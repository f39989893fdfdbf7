#pragma once

#include "runtime/c_api/handles.hpp"
#include "runtime/crossings.hpp"

namespace navbake::runtime::c_api {

inline navbake_link to_c(const PathLink& link) {
    return {navbake_join_kind(link.kind), to_c(link.name), link.area, to_c(link.from), to_c(link.to), link.point};
}

}  // namespace navbake::runtime::c_api
