find_package(CLI11 CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(navbake ${sources})
add_executable(navbake::navbake ALIAS navbake)
set_target_properties(navbake PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(navbake PRIVATE navbake::inspect navbake::pipeline navbake::runtime CLI11::CLI11 spdlog::spdlog)
navbake_expose(navbake PRIVATE cli)
