# Every header that is installed follows <windows.h>, and leaves its macros as they were.
cmake_path(SET src NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../../src)
file(GLOB_RECURSE headers RELATIVE ${src}
    ${src}/geometry/*.hpp ${src}/format/*.hpp ${src}/runtime/*.hpp ${src}/agents/corridor/*.hpp)
list(FILTER headers EXCLUDE REGEX overlay/)
list(APPEND headers world/world.hpp agents/formation.hpp agents/navbake_agents.h)
list(TRANSFORM headers REPLACE ".+" "#include <\\0>")
list(JOIN headers "\n" includes)
file(CONFIGURE OUTPUT installed_headers.hpp CONTENT "${includes}\n")
add_executable(after_windows_h ${CMAKE_CURRENT_LIST_DIR}/after_windows_h.cpp)
target_include_directories(after_windows_h PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(after_windows_h PRIVATE navbake::agents)
