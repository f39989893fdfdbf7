# Debian's Python is the one that has Debian's Selenium.
find_program(NAVBAKE_PYTHON python3 HINTS /usr/bin)
file(GLOB suites CONFIGURE_DEPENDS *_test.py)
foreach(suite IN LISTS suites)
    cmake_path(GET suite STEM name)
    add_test(NAME "viewer: ${name}" COMMAND ${NAVBAKE_PYTHON} -B ${suite})
    set_tests_properties("viewer: ${name}" PROPERTIES ENVIRONMENT NAVBAKE=$<TARGET_FILE:navbake> SKIP_RETURN_CODE ${skip_code})
endforeach()
