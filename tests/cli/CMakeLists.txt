navbake_test(cli navbake_pipeline navbake_runtime navbake_walk)
add_dependencies(test_cli navbake)
target_compile_definitions(test_cli PRIVATE
    NAVBAKE_PROGRAM="$<TARGET_FILE:navbake>" NAVBAKE_BUILD_DIR="${PROJECT_BINARY_DIR}" CMAKE_PROGRAM="${CMAKE_COMMAND}")
# What a project needs in order to link the runtime as it was built here.
if(NAVBAKE_SANITIZE)
    set(link_flags -fsanitize=${NAVBAKE_SANITIZE})
endif()
target_compile_definitions(test_cli PRIVATE NAVBAKE_LINK_FLAGS="${link_flags}")
