navbake_test(pipeline navbake::pipeline)
