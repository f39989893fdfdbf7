# The viewer is one file, so its style and scripts go inside the page, and the page and the runtime inside the program.

set(page_dir ${CMAKE_CURRENT_LIST_DIR}/page)
set(built ${CMAKE_CURRENT_BINARY_DIR}/viewer)

# embed(FUNCTION FILE) defines inspect::FUNCTION(), which gives the file's bytes.
function(embed function file)
    set(script ${PROJECT_SOURCE_DIR}/tools/cmake/embed_file.cmake)
    add_custom_command(OUTPUT ${built}/${function}.cpp DEPENDS ${file} ${script} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DINPUT=${file} -DOUTPUT=${built}/${function}.cpp -P ${script})
    target_sources(navbake_inspect PRIVATE ${built}/${function}.cpp)
    set_source_files_properties(${built}/${function}.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Appends a module to `scripts`, after those that it imports. They share one scope, so their top-level names must differ.
function(bundle file)
    if(file IN_LIST bundled)
        return()
    endif()
    list(APPEND bundled ${file})
    file(READ ${file} text)
    string(REGEX MATCHALL "} from \"[^\"]+" imports "${text}")
    cmake_path(GET file PARENT_PATH folder)
    foreach(import IN LISTS imports)
        string(REPLACE "} from \"" "${folder}/" import "${import}")
        cmake_path(NORMAL_PATH import)
        bundle(${import})
    endforeach()
    string(REGEX REPLACE "(^|\n)import {[^;]+;" "" text "${text}")
    string(REPLACE "\nexport " "\n" text "\n${text}")
    set(scripts "${scripts}${text}" PARENT_SCOPE)
    set(bundled ${bundled} PARENT_SCOPE)
endfunction()

bundle(${page_dir}/main.js)
file(READ ${page_dir}/index.html page)
file(READ ${page_dir}/style.css style)
string(REPLACE "<link rel=\"stylesheet\" href=\"style.css\">" "<style>\n${style}</style>" page "${page}")
string(REPLACE " src=\"main.js\">" ">${scripts}" page "${page}")
file(CONFIGURE OUTPUT ${built}/page.html CONTENT "@page@" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${bundled} ${page_dir}/index.html ${page_dir}/style.css)
embed(page_template ${built}/page.html)

# The runtime is compiled from the same sources as the program, so the two cannot differ.
find_program(NAVBAKE_WASM_COMPILER clang++-19 DOC "A Clang that links C++ for wasm32-wasi, for the viewer")
file(CONFIGURE OUTPUT ${built}/probe.cpp CONTENT "#include <vector>\nint main() { return std::vector(1, 0)[0]; }\n")
execute_process(COMMAND ${NAVBAKE_WASM_COMPILER} --target=wasm32-wasi -fno-exceptions probe.cpp -o probe.wasm
    WORKING_DIRECTORY ${built} RESULT_VARIABLE probe_failure OUTPUT_QUIET ERROR_QUIET)
if(probe_failure)
    message(STATUS "NAVBAKE_WASM_COMPILER cannot link for wasm32-wasi, so the viewer will find no paths")
    file(TOUCH ${built}/empty.wasm)
    embed(viewer_runtime ${built}/empty.wasm)
    return()
endif()

set(patterns annotate/* blob/* format/* geometry/* inspect/*.?pp inspect/view/module/* runtime/* support/* ../bindings/js/wasm/*)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/src/)
file(GLOB_RECURSE module_sources CONFIGURE_DEPENDS ${patterns})
find_path(FMT_INCLUDE_DIR fmt/core.h REQUIRED)
find_path(JSON_INCLUDE_DIR nlohmann/json.hpp REQUIRED)
add_custom_command(OUTPUT ${built}/module/viewer.wasm DEPENDS ${module_sources} ${bundled} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E env --unset=CXXFLAGS --unset=LDFLAGS
        ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/module -B ${built}/module -G ${CMAKE_GENERATOR} --log-level=WARNING
        --toolchain ${PROJECT_SOURCE_DIR}/tools/cmake/toolchains/wasi.cmake -DCMAKE_CXX_COMPILER=${NAVBAKE_WASM_COMPILER}
        -DCMAKE_BUILD_TYPE=MinSizeRel "-DCMAKE_CXX_COMPILER_LAUNCHER=$<$<BOOL:${NAVBAKE_CCACHE}>:${NAVBAKE_CCACHE}>"
        -DFMT=${FMT_INCLUDE_DIR}/fmt -DJSON=${JSON_INCLUDE_DIR}/nlohmann
    COMMAND ${CMAKE_COMMAND} --build ${built}/module --target viewer --parallel 2
    COMMAND ${CMAKE_COMMAND} -E touch ${built}/module/viewer.wasm
    COMMENT "Compiling the viewer's runtime to WebAssembly")
embed(viewer_runtime ${built}/module/viewer.wasm)
