navbake_library(inspect
    PUBLIC navbake_runtime navbake_support
    PRIVATE navbake_agents navbake_annotate navbake_world ${DETOUR_LIBRARY} ${STB_LIBRARY} tomlplusplus::tomlplusplus ZLIB::ZLIB)
target_include_directories(navbake_inspect SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR} ${STB_INCLUDE_DIR})

# The viewer is one file, so the page's style and scripts go inside it, and the page inside the program.
file(GLOB page_files CONFIGURE_DEPENDS view/page/*.html view/page/*.css view/page/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
file(READ view/page/index.html page)
foreach(file IN LISTS page_files)
    cmake_path(GET file FILENAME name)
    file(READ ${file} text)
    string(REPLACE "<link rel=\"stylesheet\" href=\"${name}\">" "<style>\n${text}</style>" page "${page}")
    string(REPLACE "<script src=\"${name}\">" "<script>\n${text}" page "${page}")
endforeach()
configure_file(view/page.cpp.in page.cpp @ONLY)
target_sources(navbake_inspect PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page.cpp)
