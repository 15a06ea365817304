# Script, run by CPack on the staged files: adds what Debian's policy asks of a package beyond a plain install.
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
foreach(component IN LISTS CPACK_COMPONENTS_ALL)
    string(TOUPPER ${component} upper)
    set(name ${CPACK_DEBIAN_${upper}_PACKAGE_NAME})
    set(share ${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share)

    file(REMOVE ${share}/doc/edgewise/LICENSE) # the system has a copy
    file(WRITE ${share}/doc/${name}/changelog
        "${name} (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n  * Built from the source of this version.\n\n"
        " -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")
    file(COPY_FILE ${CMAKE_CURRENT_LIST_DIR}/copyright ${share}/doc/${name}/copyright)
    file(MAKE_DIRECTORY ${share}/lintian/overrides)
    file(COPY_FILE ${CMAKE_CURRENT_LIST_DIR}/${name}.lintian ${share}/lintian/overrides/${name})

    file(GLOB pages ${share}/man/man1/*.1)
    execute_process(COMMAND gzip -9n ${pages} ${share}/doc/${name}/changelog COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND chmod -R u=rwX,go=rX ${share} COMMAND_ERROR_IS_FATAL ANY) # whatever the umask was
endforeach()
