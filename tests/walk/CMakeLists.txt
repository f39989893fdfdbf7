navbake_test(walk navbake_runtime navbake_blob navbake_walk navbake_inspect navbake_annotate navbake_merge)
# The audit does real arithmetic.
set_source_files_properties(audit.cpp PROPERTIES COMPILE_OPTIONS -O2)
