# One libFuzzer program for all targets; tools/fuzz.sh builds and runs it. Other builds compile nothing here, but
# list the sources for clang-tidy.

find_package(tomlplusplus CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fuzzer EXCLUDE_FROM_ALL ${sources})
target_link_libraries(fuzzer PRIVATE navbake::blob navbake::runtime navbake::scene)
navbake_expose(fuzzer PRIVATE pipeline)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

if(NAVBAKE_SANITIZE MATCHES fuzzer)
    # The parsers alone, since the rest of their library takes minutes to build with sanitizers.
    set(parsers assembly.cpp queries.cpp
        config/read_value.cpp config/settings_file.cpp config/statements.cpp config/table.cpp)
    list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/src/pipeline/)
    target_sources(fuzzer PRIVATE ${parsers})
    target_link_libraries(fuzzer PRIVATE tomlplusplus::tomlplusplus)
endif()
