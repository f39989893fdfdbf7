navbake_library(support PUBLIC navbake::geometry fmt::fmt PRIVATE TBB::tbb)
