# Each folder is one library, and says in its own CMakeLists.txt what it may include.

# What a game links, and the folders of which it links a core.
set(folders geometry format runtime world agents blob fly scene support voxel walk)
if(has_baker)
    list(APPEND folders annotate cli graph hull inspect merge pipeline sectors)
endif()
foreach(folder IN LISTS folders)
    add_subdirectory(${folder})
endforeach()
