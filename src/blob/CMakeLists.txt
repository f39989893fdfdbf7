navbake_library(blob PUBLIC navbake::format navbake::support PRIVATE $<BUILD_INTERFACE:navbake_schema>)
