find_package(FlatBuffers CONFIG REQUIRED)

set(schema ${PROJECT_SOURCE_DIR}/schemas/navbake.fbs)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(
    OUTPUT ${generated}/navbake_generated.h
    COMMAND flatbuffers::flatc --cpp --scoped-enums -o ${generated} ${schema}
    DEPENDS ${schema})
add_custom_target(navbake_schema_header DEPENDS ${generated}/navbake_generated.h)

# Headers only: a game that ships the runtime links no FlatBuffers library.
add_library(navbake_schema INTERFACE)
add_dependencies(navbake_schema navbake_schema_header)
find_path(FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)
target_include_directories(navbake_schema SYSTEM INTERFACE ${generated} ${FLATBUFFERS_INCLUDE_DIR})

navbake_library(format PUBLIC navbake::geometry PRIVATE $<BUILD_INTERFACE:navbake_schema>)
target_compile_options(navbake_format PRIVATE -fno-exceptions $<$<CONFIG:Release>:-O3>)
