navbake_library(inspect EXCEPT view/module/
    PUBLIC navbake_runtime navbake_support
    PRIVATE navbake_agents navbake_annotate navbake_world ${DETOUR_LIBRARY} ${STB_LIBRARY} tomlplusplus::tomlplusplus ZLIB::ZLIB)
target_include_directories(navbake_inspect SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR} ${STB_INCLUDE_DIR})

include(view/page.cmake)
