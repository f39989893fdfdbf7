# navbake_wasm_module(TARGET LIBRARY NAME...) declares a WebAssembly module without imports. It exports the functions of
# the C API that the scripts src/NAME.js call, so that the linker drops the rest.
function(navbake_wasm_module target library)
    add_executable(${target} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/module.cpp)
    set_target_properties(${target} PROPERTIES SUFFIX .wasm)
    target_link_libraries(${target} PRIVATE ${library})
    set(exports malloc free)
    foreach(name IN LISTS ARGN)
        set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/${name}.js)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
        file(READ ${script} text)
        string(REGEX MATCHALL "c\\.navbake_[a-z_]+" calls "${text}")
        list(APPEND exports ${calls})
    endforeach()
    list(TRANSFORM exports REPLACE "^(c\\.)?(.+)" "LINKER:--export=\\2")
    # With the stack first in memory, an overflow traps instead of writing over data.
    target_link_options(${target} PRIVATE
        -mexec-model=reactor ${exports} LINKER:--strip-all LINKER:--stack-first LINKER:-z,stack-size=1048576)
endfunction()
