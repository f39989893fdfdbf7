navbake_test(merge navbake::runtime navbake::merge navbake::pipeline)
