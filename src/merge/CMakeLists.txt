# Neither the importers nor CGAL, so that a game can link it.
navbake_library(merge PUBLIC navbake::blob PRIVATE navbake::annotate navbake::fly navbake::walk navbake::world)
