# Compiler settings, and the functions that declare a folder of src/ as a library.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Inside a game's project, the game chooses these.
if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release)
    endif()
    # Relative paths let checkouts in different folders share one compiler cache.
    find_program(NAVBAKE_CCACHE ccache)
    if(NAVBAKE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
        set(CMAKE_CXX_COMPILER_LAUNCHER
            ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${NAVBAKE_CCACHE})
    endif()
endif()

# Fast math or fused multiply-adds would make bytes and paths depend on the machine, so a game's flags are overridden.
if(MSVC)
    add_compile_options(/fp:precise /permissive- /utf-8 /wd4068 /wd4251 /wd5030)
else()
    add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)
    # Emscripten refuses it beside a game's -fwasm-exceptions.
    if(NOT EMSCRIPTEN)
        set(no_exceptions -fno-exceptions)
    endif()
    # For the folders whose loops gain from more inlining and unrolling.
    set(most_speed $<$<CONFIG:Release>:-O3>)
    if(NAVBAKE_WERROR)
        add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -Werror)
        # Clang 19 reports what libstdc++ 12 calls within std::stable_sort.
        if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
            add_compile_options(-Wno-deprecated-declarations)
        endif()
    endif()
endif()

if(NAVBAKE_SANITIZE)
    set(flags -fsanitize=${NAVBAKE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
    add_compile_options("$<$<NOT:$<IN_LIST:$<TARGET_PROPERTY:EXPORT_NAME>,${NAVBAKE_UNSANITIZED}>>:${flags}>")
    add_link_options(-fsanitize=${NAVBAKE_SANITIZE})
endif()

# navbake_expose(TARGET SCOPE PATH) lets TARGET include PATH, a folder or a header of src/. In navbake's own build it
# sees nothing beside it, but for what the targets that it links expose. That takes symbolic links, which Windows
# reserves for administrators.
function(navbake_expose target scope path)
    set(root ${PROJECT_SOURCE_DIR}/src)
    if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_HOST_WIN32)
        set(root ${PROJECT_BINARY_DIR}/include/${target})
        cmake_path(GET path PARENT_PATH parent)
        file(MAKE_DIRECTORY ${root}/${parent})
        file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${path} ${root}/${path} SYMBOLIC)
    endif()
    target_include_directories(${target} ${scope} $<BUILD_INTERFACE:${root}>)
endfunction()

# navbake_unity(TARGET COUNT) compiles that many sources as one unit, since most of the time goes on headers.
function(navbake_unity target count)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${NAVBAKE_UNITY} UNITY_BUILD_BATCH_SIZE ${count})
endfunction()

# navbake_add_library(NAME SOURCES FOR_GAMES) builds navbake_NAME.
function(navbake_add_library name sources for_games)
    set(target navbake_${name})
    add_library(${target} STATIC ${sources})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    target_compile_features(${target} PUBLIC cxx_std_20)
    navbake_unity(${target} 12)
    if(NOT CMAKE_SYSTEM_NAME MATCHES "Emscripten|WASI|Windows")
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
        target_compile_options(${target} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
    endif()
    if(NAVBAKE_SANITIZE AND NOT name IN_LIST NAVBAKE_UNSANITIZED)
        # Instrumented code is slow to compile at higher levels.
        target_compile_options(${target} PRIVATE -O1)
    endif()
    if(for_games)
        set_property(GLOBAL APPEND PROPERTY NAVBAKE_GAME_TARGETS ${target})
    else()
        add_library(navbake::${name} ALIAS ${target})
        navbake_part_of_baker(${target})
    endif()
endfunction()

function(navbake_part_of_baker target)
    if(NAVBAKE_BAKER STREQUAL AUTO)
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

# navbake_library(NAME [FOR_GAMES] [PUBLIC libs...] [PRIVATE libs...] [SOURCES files...] [EXCEPT patterns...]) builds
# the current folder, or some of its files, as navbake_NAME. What is for games is built without exceptions.
function(navbake_library name)
    cmake_parse_arguments(ARG "FOR_GAMES" "" "PUBLIC;PRIVATE;SOURCES;EXCEPT" ${ARGN})
    if(NOT ARG_SOURCES)
        file(GLOB_RECURSE ARG_SOURCES CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
        foreach(pattern IN LISTS ARG_EXCEPT)
            list(FILTER ARG_SOURCES EXCLUDE REGEX ^${pattern})
        endforeach()
    endif()
    navbake_add_library(${name} "${ARG_SOURCES}" ${ARG_FOR_GAMES})
    if(ARG_FOR_GAMES)
        target_compile_options(navbake_${name} PRIVATE ${no_exceptions})
    endif()
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    navbake_expose(navbake_${name} PUBLIC ${folder})
    target_link_libraries(navbake_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()

# navbake_headers(NAME HEADERS files... [PUBLIC libs...]) offers some headers of the current folder as navbake_NAME.
function(navbake_headers name)
    cmake_parse_arguments(ARG "" "" "HEADERS;PUBLIC" ${ARGN})
    add_library(navbake_${name} INTERFACE)
    set_target_properties(navbake_${name} PROPERTIES EXPORT_NAME ${name})
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    foreach(header IN LISTS ARG_HEADERS)
        navbake_expose(navbake_${name} INTERFACE ${folder}/${header})
    endforeach()
    target_link_libraries(navbake_${name} INTERFACE ${ARG_PUBLIC})
endfunction()
