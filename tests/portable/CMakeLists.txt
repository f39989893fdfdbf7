# What tools/portable.sh compares other machines with.
add_executable(transcript game/transcript.cpp)
target_include_directories(transcript PRIVATE ..)
target_link_libraries(transcript PRIVATE navbake_agents)

include(game/after_windows_h.cmake)

add_test(NAME "portable: no library calls a function that C libraries round differently"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exact_math.sh ${PROJECT_BINARY_DIR}/src)
