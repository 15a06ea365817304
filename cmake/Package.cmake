# The Debian packages that CPack makes, one per component of Install.cmake.
set(CPACK_PACKAGE_CONTACT "Edgewise <nobody@edgewise.invalid>" CACHE STRING
    "The packages' Maintainer. Debian demands an address; the default reaches no one")
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian/Finish.cmake)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEB_COMPONENT_INSTALL ON)
get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS) # left to itself, CPack ignores a lone component's settings
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench for link prediction in networks")
# This finds the linked libraries. The lists below add what is loaded while the programs run.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_CLI_PACKAGE_NAME edgewise-cli)
set(CPACK_DEBIAN_CLI_PACKAGE_DEPENDS "libopenblas0-openmp, ca-certificates")
set(CPACK_DEBIAN_CLI_PACKAGE_SUGGESTS "bash-completion, python3, slurm-client")
set(CPACK_DEBIAN_CLI_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/debian/shlibs)
set(CPACK_DEBIAN_CLI_DESCRIPTION
"Edgewise compares heuristics and node embeddings on the same splits of a
network, and predicts its missing links.

This package has the command line, the C++ library and the manual. It needs
no Qt.")

# libqt6gui6 has the X11 and offscreen platform plugins, and libqt6svg6 those that draw the icons.
set(CPACK_DEBIAN_DESKTOP_PACKAGE_NAME edgewise)
set(CPACK_DEBIAN_DESKTOP_PACKAGE_DEPENDS
    "edgewise-cli (= ${PROJECT_VERSION}), qt6-qpa-plugins, fonts-inter, fonts-dejavu-core, hicolor-icon-theme")
set(CPACK_DEBIAN_DESKTOP_PACKAGE_RECOMMENDS "qt6-wayland, shared-mime-info, xdg-utils")
set(CPACK_DEBIAN_DESKTOP_DESCRIPTION
"Edgewise compares heuristics and node embeddings on the same splits of a
network, and predicts its missing links.

This package has the window.")

include(CPack)
