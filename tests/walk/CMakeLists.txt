navbake_test(walk navbake::runtime navbake::blob navbake::walk navbake::inspect navbake::annotate navbake::merge)
# The audit does real arithmetic.
set_source_files_properties(audit.cpp PROPERTIES COMPILE_OPTIONS -O2)
