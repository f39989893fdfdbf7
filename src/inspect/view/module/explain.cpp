// What the viewer's module has besides the C API.

#include "inspect/explain/explain.hpp"

#include "runtime/c_api/handles.hpp"

/// The `why` of `navbake path --explain`, which lasts until the next call. `closed` holds pointers to names.
extern "C" const char* navbake_explain(const navbake_blob* blob, const navbake_layer* layer, const char* const* closed,
                                       size_t closed_count, const navbake::Box* obstacles, size_t obstacle_count,
                                       navbake_vec3 from, navbake_vec3 to) {
    using navbake::runtime::c_api::from_c;
    static std::string answer;
    navbake::inspect::Explainer explainer(
        blob->blob, from_c(layer),
        {.obstacles = {obstacles, obstacles + obstacle_count}, .closed = {closed, closed + closed_count}});
    answer = explainer.why(from_c(from), from_c(to));
    return answer.c_str();
}
