# What `cmake --install` installs. Nothing in it holds the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)
set(data ${CMAKE_INSTALL_DATADIR})

install(TARGETS trocar)
get_target_property(has_pages trocar_studio HAS_PAGES)
if(NOT has_pages)
    install(CODE [[message(WARNING "This build lacks `trocar studio` and `trocar report`: ./setup adds them")]])
endif()
install(DIRECTORY ../experiments ../presets lua DESTINATION ${data}/trocar
    FILES_MATCHING REGEX "\\.(lua|json|csv|sql|c)$")
install(PROGRAMS ../experiments/tasks/class.sh DESTINATION ${data}/trocar/experiments/tasks)
install(DIRECTORY ../docs DESTINATION ${data}/doc/trocar)
install(FILES ../README.md DESTINATION ${data}/doc/trocar)

install(TARGETS libtrocar EXPORT Trocar FILE_SET HEADERS INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT Trocar NAMESPACE Trocar:: FILE TrocarConfig.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Trocar)
write_basic_package_version_file(TrocarConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/TrocarConfigVersion.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Trocar)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
    OUTPUT_VARIABLE headers_from_library)
configure_file(trocar.pc.in trocar.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/trocar.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

add_custom_command(OUTPUT trocar.1 COMMAND trocar --man > trocar.1 DEPENDS trocar VERBATIM)
add_custom_target(man_page ALL DEPENDS trocar.1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/trocar.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion/trocar.sh DESTINATION ${data}/bash-completion/completions RENAME trocar)
install(FILES completion/trocar.zsh DESTINATION ${data}/zsh/vendor-completions RENAME _trocar)
install(FILES completion/trocar.fish DESTINATION ${data}/fish/vendor_completions.d)

# The Debian package. Its font and its pages are built into the program, so it depends only on libraries.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME trocar)
set(CPACK_PACKAGE_CONTACT "The Trocar maintainers")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It simulates soft tissue as instruments press, grasp, cut and stitch it, records
every run, and replays it to the bit. This package has the program, its studio
and its experiments, and the C library with its headers.")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/permissions.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Their symbols do not show that STRICT tables and the final XXH3 are needed.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libsqlite3-0 (>= 3.37), libxxhash0 (>= 0.8)")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS xdg-utils)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, sqlite3")
include(CPack)
