# What "cmake --install" puts where. The component cli needs no Qt; desktop adds the window to it.

# Keeps the libraries that were linked: those outside the system's folders, and Debian's OpenMP build of OpenBLAS.
# Were the path changed on installing, CMake would pad the built one with an empty entry, which means the working folder.
set(search_path INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
set_target_properties(edgewise-cli edgewise_api PROPERTIES ${search_path})
set(completions ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
set(manual ${CMAKE_INSTALL_DATADIR}/doc/edgewise)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Edgewise)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME cli)

add_custom_command(
    OUTPUT edgewise-cli.1 edgewise-cli.bash
    COMMAND edgewise-cli reference man > edgewise-cli.1
    COMMAND edgewise-cli reference bash > edgewise-cli.bash
    DEPENDS edgewise-cli
    COMMENT "Writing the manual page and the completion of edgewise-cli")
add_custom_target(product ALL DEPENDS edgewise-cli.1 edgewise-cli.bash) # all that is installed, without the tests
add_dependencies(product edgewise_api)

install(TARGETS edgewise-cli)
install(FILES ${PROJECT_BINARY_DIR}/edgewise-cli.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/edgewise-cli.bash DESTINATION ${completions} RENAME edgewise-cli)
install(FILES README.md CONTRIBUTING.md LICENSE DESTINATION ${manual})
install(DIRECTORY docs examples DESTINATION ${manual} USE_SOURCE_PERMISSIONS REGEX "/(__pycache__|build)$" EXCLUDE)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(EdgewiseConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES core/api/edgewise.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/edgewise)
install(TARGETS edgewise_api EXPORT Edgewise INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT Edgewise FILE EdgewiseConfig.cmake NAMESPACE Edgewise:: DESTINATION ${package})
install(FILES ${PROJECT_BINARY_DIR}/EdgewiseConfigVersion.cmake DESTINATION ${package})

if(EDGEWISE_DESKTOP)
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME desktop)
    set_target_properties(edgewise PROPERTIES ${search_path})
    add_dependencies(product edgewise)
    install(TARGETS edgewise)
    install(FILES resources/system/edgewise.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES resources/system/edgewise.bash DESTINATION ${completions} RENAME edgewise)
    install(FILES resources/system/edgewise.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES resources/system/edgewise.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
    install(FILES resources/icons/edgewise.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()
