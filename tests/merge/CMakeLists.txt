navbake_test(merge navbake::merge navbake::pipeline)
