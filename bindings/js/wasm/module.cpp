// What the WebAssembly module needs besides the C API.

#include <cstdlib>

#include "agents/navbake_agents.h"

#ifdef __wasm32__
#include <__verbose_abort>

// src/structs.js lays these out by itself.
static_assert(sizeof(navbake_blob_info) == 28 && sizeof(navbake_layer_info) == 160 && sizeof(navbake_volume) == 56);
static_assert(sizeof(navbake_path_options) == 16 && sizeof(navbake_path) == 24 && sizeof(navbake_link) == 72);
static_assert(sizeof(navbake_snapshot) == 8 && sizeof(navbake_pose) == 56 && sizeof(navbake_agent_view) == 184);
static_assert(sizeof(navbake_crowd_settings) == 48 && sizeof(navbake_agent_settings) == 40);

// The standard library's own versions print a message first, for which the module would import WASI's file calls.
void std::__libcpp_verbose_abort(const char* /*format*/, ...) { std::abort(); }
extern "C" void abort_message(const char* /*format*/, ...) { std::abort(); }

// The one thread never ends.
extern "C" int __cxa_thread_atexit(void (* /*destroy*/)(void*), void* /*object*/, void* /*library*/) { return 0; }
#endif
