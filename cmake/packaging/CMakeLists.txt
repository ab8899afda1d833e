include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/shesh)
install(EXPORT shesh NAMESPACE shesh:: FILE shesh-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(shesh-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES shesh-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/shesh-config-version.cmake
        DESTINATION ${package_folder})

# The .pc file finds the prefix from its own place, so an installation can be moved.
file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
file(RELATIVE_PATH prefix_to_include ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(APPLE)
    set(pc_system_libs "-lc++ -liconv")
else()
    set(pc_system_libs -lstdc++)
endif()
configure_file(shesh.pc.in shesh.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/shesh.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ../../README.md ../../LICENSE ../../NOTICE TYPE DOC)
install(DIRECTORY ../../docs ../../bindings/examples TYPE DOC PATTERN __pycache__ EXCLUDE)

if(SHESH_PROGRAMS AND NOT CMAKE_CROSSCOMPILING) # the manual pages come from running the programs
    foreach(program shesh shesh-train shesh-bench)
        install(PROGRAMS $<TARGET_FILE:${program}> TYPE BIN)
        install(FILES completion.bash RENAME ${program}
                DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
        add_custom_command(OUTPUT ${program}.1
                           COMMAND ${CMAKE_COMMAND} -DNAME=${program} -DVERSION=${PROJECT_VERSION}
                                   "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:${program}>"
                                   -P ${CMAKE_CURRENT_SOURCE_DIR}/ManPage.cmake
                           DEPENDS ${program} ManPage.cmake
                           VERBATIM)
        list(APPEND man_pages ${CMAKE_CURRENT_BINARY_DIR}/${program}.1)
    endforeach()
    add_custom_target(man_pages ALL DEPENDS ${man_pages})
    install(FILES ${man_pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The shesh authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(SHESH_PROGRAMS) # these are loaded late, so dpkg-shlibdeps does not see them
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libmicrohttpd12 (>= 0.9.74), libopenblas0")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gnubg, zlib1g-dev, libjansson-dev, libexpat1-dev, libuchardet-dev")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
