# One libFuzzer program for all targets; tools/fuzz.sh builds and runs it. Other builds compile nothing here, but
# list the sources for clang-tidy.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fuzzer EXCLUDE_FROM_ALL ${sources})
target_link_libraries(fuzzer PRIVATE navbake_blob navbake_runtime navbake_scene)
navbake_expose(fuzzer PRIVATE pipeline)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

if(NAVBAKE_SANITIZE MATCHES fuzzer)
    # The parsers alone, since the rest of their library takes minutes to build with sanitizers.
    set(pipeline ${PROJECT_SOURCE_DIR}/src/pipeline)
    file(GLOB parsers CONFIGURE_DEPENDS ${pipeline}/config/*.cpp)
    add_library(fuzzed_parsers STATIC ${parsers} ${pipeline}/assembly.cpp ${pipeline}/markup/markup.cpp ${pipeline}/queries.cpp)
    navbake_expose(fuzzed_parsers PRIVATE pipeline)
    target_link_libraries(fuzzed_parsers PRIVATE navbake_blob navbake_scene tomlplusplus::tomlplusplus)
    target_link_libraries(fuzzer PRIVATE fuzzed_parsers)
endif()
