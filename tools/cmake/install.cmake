# What `cmake --install` and the Debian package hold.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

write_basic_package_version_file(navbakeConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)

# A game includes <runtime/query.hpp> or <runtime/navbake.h>, as the sources do. World bakes small windows again, so it
# brings the cores of the stages, whose headers stay private.
set(include_dir ${CMAKE_INSTALL_INCLUDEDIR}/navbake)
install(TARGETS ${game_targets} EXPORT navbake_targets INCLUDES DESTINATION ${include_dir})
install(DIRECTORY src/runtime src/format src/geometry ${PROJECT_BINARY_DIR}/released_headers/runtime
    DESTINATION ${include_dir} FILES_MATCHING PATTERN *.hpp PATTERN *.h PATTERN overlay EXCLUDE)
install(FILES src/world/navbake_world.h src/world/obstacle.hpp src/world/snapshot.hpp src/world/world.hpp
    DESTINATION ${include_dir}/world)
install(FILES src/agents/navbake_agents.h src/agents/agent.hpp src/agents/crowd.hpp src/agents/formation.hpp
    DESTINATION ${include_dir}/agents)
install(DIRECTORY src/agents/corridor DESTINATION ${include_dir}/agents FILES_MATCHING PATTERN *.hpp)
# Under lib/ itself, a project that enables no language, and so knows no architecture, finds the package too.
set(package_dir lib/cmake/navbake)
install(EXPORT navbake_targets NAMESPACE navbake:: FILE navbakeTargets.cmake DESTINATION ${package_dir})
install(FILES
    tools/cmake/navbakeConfig.cmake
    tools/cmake/navbake_add_assets.cmake
    ${PROJECT_BINARY_DIR}/navbakeConfigVersion.cmake
    DESTINATION ${package_dir})
install(DIRECTORY data schemas tools/bazel DESTINATION ${CMAKE_INSTALL_DATADIR}/navbake)
install(DIRECTORY tools/examples/game DESTINATION ${CMAKE_INSTALL_DATADIR}/navbake/examples)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)

if(NOT has_baker OR NAVBAKE_BAKER STREQUAL AUTO)
    return()
endif()

# Libraries outside the system's folders must still be found after the move.
set_target_properties(navbake PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS navbake EXPORT navbake_targets)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR DEB)
    set(CPACK_PACKAGE_CONTACT "The navbake developers" CACHE STRING "Maintainer of the Debian package")
    set(CPACK_PACKAGE_DESCRIPTION "Bakes meshes into walk surfaces, flight volumes and waypoint graphs.")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION devel)
    # dpkg-shlibdeps declares the packages of the libraries that the program really loads.
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    include(CPack)
endif()
