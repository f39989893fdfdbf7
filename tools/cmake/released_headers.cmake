# Format 1 installed these headers as runtime/NAME.hpp. Each such path now forwards to the header's place in src/.

set(released_dir ${PROJECT_BINARY_DIR}/released_headers)
foreach(move IN ITEMS
        cell=format/cell
        checksum=format/checksum
        compass=runtime/search/landmark_heuristic
        corridor=runtime/path/corridor
        doors=runtime/search/portal_cache
        flight_path=runtime/path/flight_path
        floor=format/walk_polygon
        ground_path=runtime/path/ground_path
        layer=format/layer
        locate=runtime/spatial/locate
        piece=format/piece
        probe=runtime/spatial/probe
        search=runtime/search/search
        spline=runtime/path/spline
        surface=format/detail_mesh
        trace=runtime/spatial/trace
        types=format/types
        validate=format/validate
        walls=runtime/spatial/walls)
    string(REGEX MATCH "(.*)=(.*)" matched ${move})
    file(CONFIGURE OUTPUT ${released_dir}/runtime/${CMAKE_MATCH_1}.hpp CONTENT
        "#pragma once\n#include \"${CMAKE_MATCH_2}.hpp\"\n#include \"runtime/query.hpp\"\n")
endforeach()
target_include_directories(navbake_runtime INTERFACE $<BUILD_INTERFACE:${released_dir}>)
