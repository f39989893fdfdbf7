# Compiles one include with the include path of a folder's target. A header of a higher layer must not be found.

function(check_include folder header outcome)
    set(name "layering: ${folder} ${outcome} include ${header}")
    add_test(NAME ${name} COMMAND_EXPAND_LISTS
        COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -M -include ${header} -x c++ /dev/null
                -I$<JOIN:$<TARGET_PROPERTY:navbake_${folder},INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>)
    if(outcome STREQUAL cannot)
        set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "${header}'?:? (No such file|file not found)")
    endif()
endfunction()

check_include(geometry format/types.hpp cannot)
check_include(format runtime/query.hpp cannot)
check_include(runtime support/error.hpp cannot)
check_include(world agents/crowd.hpp cannot)
check_include(blob runtime/query.hpp cannot)
check_include(walk runtime/query.hpp cannot)
check_include(walk scene/import.hpp cannot)
check_include(walk_core support/files.hpp cannot)
check_include(walk_core blob/write.hpp cannot)
check_include(fly runtime/query.hpp cannot)
check_include(merge hull/hull.hpp cannot)
check_include(inspect pipeline/bake.hpp cannot)
check_include(runtime format/layer.hpp can)
check_include(walk scene/scene.hpp can)
