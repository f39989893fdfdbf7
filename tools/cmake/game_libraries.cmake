# The names by which a game links: navbake::geometry, format, runtime, world and agents. They are static libraries, or
# with NAVBAKE_SHARED all stand for one shared library. Sets `game_targets` to what must be installed for them.

get_property(game_targets GLOBAL PROPERTY NAVBAKE_GAME_TARGETS)
set(public_names geometry format runtime world agents)

if(NOT NAVBAKE_SHARED)
    foreach(name IN LISTS public_names)
        add_library(navbake::${name} ALIAS navbake_${name})
    endforeach()
    list(APPEND game_targets navbake_blob_data navbake_scene_data)
    return()
endif()

add_library(navbake_shared SHARED)
foreach(target IN LISTS game_targets)
    target_compile_definitions(${target} PRIVATE NAVBAKE_EXPORTS)
    set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    target_sources(navbake_shared PRIVATE $<TARGET_OBJECTS:${target}>)
endforeach()
set_target_properties(navbake_shared PROPERTIES OUTPUT_NAME navbake EXPORT_NAME shared LINKER_LANGUAGE CXX)
if(WIN32)
    # C#'s DllImport and most engines look for navbake.dll.
    set_target_properties(navbake_shared PROPERTIES PREFIX "")
endif()
target_compile_definitions(navbake_shared INTERFACE NAVBAKE_SHARED)
target_compile_features(navbake_shared INTERFACE cxx_std_20)
target_include_directories(navbake_shared INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src> $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/released_headers>)

set(game_targets navbake_shared)
foreach(name IN LISTS public_names)
    add_library(navbake_shared_${name} INTERFACE)
    add_library(navbake::${name} ALIAS navbake_shared_${name})
    set_target_properties(navbake_shared_${name} PROPERTIES EXPORT_NAME ${name})
    target_link_libraries(navbake_shared_${name} INTERFACE navbake_shared)
    list(APPEND game_targets navbake_shared_${name})
endforeach()
