navbake_library(pipeline
    PUBLIC navbake_blob navbake_scene navbake_support
    PRIVATE navbake_annotate navbake_fly navbake_graph navbake_hull navbake_merge navbake_sectors navbake_walk
            tomlplusplus::tomlplusplus)

# The cache tells bakers apart by a hash of their sources, compiler and libraries, since two builds of one version may
# bake differently.
set(built_with "${CMAKE_CXX_COMPILER_ID}-${CMAKE_CXX_COMPILER_VERSION}")
foreach(package IN LISTS baking_packages)
    string(APPEND built_with ",${package}-${${package}_VERSION}")
endforeach()
file(GLOB_RECURSE baker_sources CONFIGURE_DEPENDS ../*.cpp ../*.hpp ../../schemas/*.fbs)
add_custom_command(OUTPUT version.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION} -DOUTPUT=version.cpp
        -DBUILT_WITH=${built_with}
            -P ${PROJECT_SOURCE_DIR}/tools/cmake/write_version.cmake
    DEPENDS ${baker_sources} ${PROJECT_SOURCE_DIR}/tools/cmake/write_version.cmake
    VERBATIM)
target_sources(navbake_pipeline PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/version.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/version.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
