# What the stages that a game links need. It takes no package, and its loops are serial.
navbake_add_library(support_core parallel.cpp ON)
target_link_libraries(navbake_support_core PUBLIC navbake_geometry)
foreach(header IN ITEMS error lists parallel progress stage_mesh)
    navbake_expose(navbake_support_core PUBLIC support/${header}.hpp)
endforeach()
if(NOT has_baker)
    return()
endif()

navbake_library(support EXCEPT parallel.cpp threads.cpp platform/
    PUBLIC navbake_support_core cereal::cereal fmt::fmt nlohmann_json::nlohmann_json
    PRIVATE TBB::tbb tomlplusplus::tomlplusplus ${XXHASH_LIBRARY})
target_include_directories(navbake_support SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

set(system posix)
if(WIN32)
    set(system windows)
endif()
file(GLOB platform CONFIGURE_DEPENDS platform/*.cpp platform/${system}/*.cpp)
target_sources(navbake_support PRIVATE ${platform})
# The system's headers define macros that must not reach other files.
set_source_files_properties(${platform} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Every program that links all of the folder gets this object, which hands those loops to oneTBB.
add_library(navbake_threads OBJECT threads.cpp)
navbake_part_of_baker(navbake_threads)
target_link_libraries(navbake_threads PRIVATE navbake_support_core TBB::tbb)
add_dependencies(navbake_support navbake_threads)
target_link_libraries(navbake_support INTERFACE $<TARGET_OBJECTS:navbake_threads>)
