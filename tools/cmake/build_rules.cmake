# Compiler settings and the one function that declares a folder of src/ as a library.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

# Relative paths let checkouts in different folders share one compiler cache.
find_program(NAVBAKE_CCACHE ccache)
if(NAVBAKE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${NAVBAKE_CCACHE})
endif()

# Fused multiply-adds would make a blob's bytes depend on the processor.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -Werror)

if(NAVBAKE_SANITIZE)
    set(flags -fsanitize=${NAVBAKE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
    add_compile_options("$<$<NOT:$<IN_LIST:$<TARGET_PROPERTY:EXPORT_NAME>,${NAVBAKE_UNSANITIZED}>>:${flags}>")
    add_link_options(-fsanitize=${NAVBAKE_SANITIZE})
endif()

# navbake_expose(TARGET SCOPE PATH) lets TARGET include PATH, a folder or a header of src/, and nothing beside it.
# src/ itself is on no include path, so a target sees only its own headers and those of the targets that it links.
function(navbake_expose target scope path)
    set(root ${PROJECT_BINARY_DIR}/include/${target})
    cmake_path(GET path PARENT_PATH parent)
    file(MAKE_DIRECTORY ${root}/${parent})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${path} ${root}/${path} SYMBOLIC)
    target_include_directories(${target} ${scope} $<BUILD_INTERFACE:${root}>)
endfunction()

# navbake_unity(TARGET COUNT) compiles that many sources as one unit, since most of the time goes on headers.
function(navbake_unity target count)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${NAVBAKE_UNITY} UNITY_BUILD_BATCH_SIZE ${count})
endfunction()

function(navbake_add_library name sources)
    add_library(navbake_${name} STATIC ${sources})
    add_library(navbake::${name} ALIAS navbake_${name})
    set_target_properties(navbake_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
    target_compile_features(navbake_${name} PUBLIC cxx_std_20)
    target_compile_options(navbake_${name} PRIVATE -fno-semantic-interposition)
    if(NAVBAKE_SANITIZE AND NOT name IN_LIST NAVBAKE_UNSANITIZED)
        # Instrumented code is slow to compile at higher levels.
        target_compile_options(navbake_${name} PRIVATE -O1)
    endif()
    navbake_unity(navbake_${name} 12)
endfunction()

# navbake_library(NAME [PUBLIC libs...] [PRIVATE libs...] [SOURCES files...] [EXCEPT files...]) builds the current
# folder, or some of its files, as navbake::NAME.
function(navbake_library name)
    cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE;SOURCES;EXCEPT" ${ARGN})
    if(NOT ARG_SOURCES)
        file(GLOB_RECURSE ARG_SOURCES CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
        list(REMOVE_ITEM ARG_SOURCES ${ARG_EXCEPT})
    endif()
    navbake_add_library(${name} "${ARG_SOURCES}")
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    navbake_expose(navbake_${name} PUBLIC ${folder})
    target_link_libraries(navbake_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()

# navbake_headers(NAME HEADERS files... [PUBLIC libs...]) offers some headers of the current folder as navbake::NAME.
function(navbake_headers name)
    cmake_parse_arguments(ARG "" "" "HEADERS;PUBLIC" ${ARGN})
    add_library(navbake_${name} INTERFACE)
    add_library(navbake::${name} ALIAS navbake_${name})
    set_target_properties(navbake_${name} PROPERTIES EXPORT_NAME ${name})
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    foreach(header IN LISTS ARG_HEADERS)
        navbake_expose(navbake_${name} INTERFACE ${folder}/${header})
    endforeach()
    target_link_libraries(navbake_${name} INTERFACE ${ARG_PUBLIC})
endfunction()
