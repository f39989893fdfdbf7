# Both need only the program and the runtime: `ninja navbake && ctest -R compat`.
add_test(NAME "compat: bakes have their golden hashes"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/golden.sh $<TARGET_FILE:navbake>)
add_test(NAME "compat: a script, settings and blobs of format 1 work"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/format1/script.sh $<TARGET_FILE:navbake>)
if(NAVBAKE_SANITIZE)
    set(link_flags -fsanitize=${NAVBAKE_SANITIZE})
endif()
add_test(NAME "compat: C and C++ programs of format 1 build and run"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/format1/programs.sh ${PROJECT_BINARY_DIR} "${link_flags}")
