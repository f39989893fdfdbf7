# The plain model, without its reader and writer.
navbake_headers(blob_data HEADERS marks.hpp model.hpp PUBLIC navbake_format navbake_support_core)
if(NOT has_baker)
    return()
endif()

set(schema ${PROJECT_SOURCE_DIR}/schemas/navbake.fbs)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(
    OUTPUT ${generated}/navbake_generated.h
    COMMAND ${NAVBAKE_FLATC} --cpp --scoped-enums -o ${generated} ${schema}
    DEPENDS ${schema})
add_custom_target(navbake_schema_header DEPENDS ${generated}/navbake_generated.h)
add_library(navbake_schema INTERFACE)
add_dependencies(navbake_schema navbake_schema_header)
target_include_directories(navbake_schema SYSTEM INTERFACE ${generated} ${FLATBUFFERS_INCLUDE_DIR})

navbake_library(blob PUBLIC navbake_format navbake_support PRIVATE navbake_schema)
