if(NOT TARGET navbake)
    return()
endif()
navbake_test(pipeline navbake::pipeline)
