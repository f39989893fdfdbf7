find_package(cereal CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

navbake_library(support EXCEPT parallel.cpp threads.cpp
    PUBLIC navbake::support_core cereal::cereal fmt::fmt nlohmann_json::nlohmann_json
    PRIVATE TBB::tbb tomlplusplus::tomlplusplus ${XXHASH_LIBRARY})
target_include_directories(navbake_support SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

# What the stages that a game links need. It takes no package, and its loops are serial.
navbake_add_library(support_core parallel.cpp)
target_link_libraries(navbake_support_core PUBLIC navbake::geometry)
foreach(header IN ITEMS error lists parallel progress stage_mesh)
    navbake_expose(navbake_support_core PUBLIC support/${header}.hpp)
endforeach()

# Every program that links all of the folder gets this object, which hands those loops to oneTBB.
add_library(navbake_threads OBJECT threads.cpp)
target_link_libraries(navbake_threads PRIVATE navbake::support_core TBB::tbb)
add_dependencies(navbake_support navbake_threads)
target_link_libraries(navbake_support INTERFACE $<TARGET_OBJECTS:navbake_threads>)
