# navbake's own tests, for a machine that has none of its packages. LIBRARY_HEADERS holds the headers of those, and the
# schema's. The tests write their blobs themselves, so the writer is built with them.

set(CMAKE_CXX_STANDARD 20)
set(src ${navbake}/src)
set(tests ${navbake}/tests)

add_library(library_headers INTERFACE)
target_include_directories(library_headers INTERFACE ${src} ${tests})
target_include_directories(library_headers SYSTEM INTERFACE
    ${LIBRARY_HEADERS} ${LIBRARY_HEADERS}/recastnavigation ${LIBRARY_HEADERS}/stb)
target_compile_definitions(library_headers INTERFACE FMT_HEADER_ONLY)
target_compile_options(library_headers INTERFACE -O0 -ffp-contract=off $<$<PLATFORM_ID:Windows>:-Wa,-mbig-obj>)

set(system posix)
if(WIN32)
    set(system windows)
endif()
set(alone ${tests}/kit/main.cpp ${src}/support/platform/${system}/files.cpp)
file(GLOB writer ${src}/blob/*.cpp ${src}/graph/*.cpp)
file(GLOB cases ${tests}/geometry/*.cpp ${tests}/runtime/*.cpp)
file(GLOB search ${tests}/search/*.cpp)
set(support ${src}/support/error.cpp ${src}/support/files.cpp ${src}/support/text.cpp ${tests}/kit/folders.cpp)
if(NOT EMSCRIPTEN)
    list(APPEND support ${src}/support/worker.cpp ${src}/support/platform/channel.cpp ${tests}/support/platform_test.cpp)
    foreach(name IN ITEMS channel process programs)
        list(APPEND alone ${src}/support/platform/${system}/${name}.cpp)
    endforeach()
endif()

# The files of one folder are one unit.
foreach(file IN LISTS writer cases search support)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${navbake})
    string(MAKE_C_IDENTIFIER ${folder} name)
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${name})
endforeach()

add_executable(suites ${alone} ${writer} ${cases} ${search} ${support})
set_target_properties(suites PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_compile_definitions(suites PRIVATE NAVBAKE_SKIP_CODE=4 NAVBAKE_SOURCE_DIR="${navbake}")
target_link_libraries(suites PRIVATE navbake_world library_headers)

# The whole baker is compiled for Windows, but not linked: its libraries are not packaged for MinGW.
if(WIN32)
    foreach(folder IN ITEMS annotate blob cli fly graph hull inspect merge pipeline scene sectors support voxel walk)
        file(GLOB_RECURSE sources ${src}/${folder}/*.cpp)
        list(FILTER sources EXCLUDE REGEX "/platform/posix/")
        add_library(baker_${folder} OBJECT ${sources})
        set_target_properties(baker_${folder} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
        target_compile_options(baker_${folder} PRIVATE -Wall -Wextra -Wno-missing-field-initializers -Werror)
        target_link_libraries(baker_${folder} PRIVATE library_headers)
    endforeach()
    file(GLOB apart ${src}/support/platform/windows/*.cpp ${src}/walk/simd/*.cpp ${src}/hull/boolean.cpp ${src}/hull/wrap.cpp)
    set_source_files_properties(${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
