# Neither the importers nor CGAL, so that a game can link it.
navbake_library(merge PUBLIC navbake_blob PRIVATE navbake_annotate navbake_fly navbake_walk navbake_world)
