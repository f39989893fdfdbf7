# tests/FOLDER tests src/FOLDER, and builds as test_FOLDER.

find_package(Catch2 CONFIG REQUIRED)
include(Catch)

# Benchmarks link this part too, and have a main function of their own.
add_library(test_folders STATIC kit/folders.cpp)
target_include_directories(test_folders PUBLIC .)
target_link_libraries(test_folders PUBLIC navbake_support)

add_library(test_kit STATIC kit/corpus.cpp kit/main.cpp)
target_link_libraries(test_kit PUBLIC test_folders Catch2::Catch2)
# What Catch2 3 exits with when it has skipped every test.
set(skip_code 4)
target_compile_definitions(test_kit PRIVATE NAVBAKE_SKIP_CODE=${skip_code})
set_source_files_properties(kit/folders.cpp PROPERTIES COMPILE_DEFINITIONS NAVBAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Test bodies are mostly assertion macros, which are slow to optimize and gain nothing from it.
set_source_files_properties(kit/main.cpp PROPERTIES COMPILE_OPTIONS -O0)

# navbake_test(NAME libs...) builds the current folder's tests and hands each case to CTest.
function(navbake_test name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(test_${name} ${sources})
    target_link_libraries(test_${name} PRIVATE test_kit ${ARGN})
    target_compile_options(test_${name} PRIVATE -O0)
    navbake_unity(test_${name} 8)
    catch_discover_tests(test_${name} TEST_PREFIX "${name}: " PROPERTIES SKIP_RETURN_CODE ${skip_code})
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(file IN LISTS folders)
    cmake_path(GET file PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
