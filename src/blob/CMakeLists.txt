navbake_library(blob PUBLIC navbake::runtime navbake::support PRIVATE $<BUILD_INTERFACE:navbake_schema>)
