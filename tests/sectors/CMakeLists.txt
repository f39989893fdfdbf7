navbake_test(sectors navbake::inspect navbake::pipeline navbake::world)
