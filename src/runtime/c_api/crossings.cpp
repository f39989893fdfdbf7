// What a path crosses.

#include "runtime/c_api/crossings.hpp"

using namespace navbake;
using namespace navbake::runtime;
using namespace navbake::runtime::c_api;

namespace {

Path path_of(const navbake_path* path) {
    return {Status(path->status), path->length, {reinterpret_cast<const Vec3*>(path->points), path->count}};
}

}  // namespace

size_t navbake_path_links(const navbake_query* query, const navbake_path* path, navbake_link* links, size_t room) {
    size_t count = 0;
    for_each_link(*query, path_of(path), [&](const PathLink& link) {
        if (count < room) links[count] = to_c(link);
        ++count;
    });
    return count;
}

size_t navbake_path_stretches(const navbake_query* query, const navbake_path* path, navbake_stretch* stretches,
                              size_t room) {
    size_t count = 0;
    for_each_stretch(*query, path_of(path), [&](const Stretch& stretch) {
        if (count < room) stretches[count] = {stretch.area, to_c(stretch.from), to_c(stretch.to), stretch.length};
        ++count;
    });
    return count;
}
