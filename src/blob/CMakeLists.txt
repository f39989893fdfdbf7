navbake_library(blob PUBLIC navbake::format navbake::support PRIVATE $<BUILD_INTERFACE:navbake_schema>)

# The plain model, without its reader and writer.
navbake_headers(blob_data HEADERS marks.hpp model.hpp PUBLIC navbake::format navbake::support_core)
