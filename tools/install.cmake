# What "cmake --install" and the Debian package hold.
if(NOT CMAKE_INSTALL_LIBDIR)
  set(CMAKE_INSTALL_LIBDIR lib)
endif()
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(man_page ${PROJECT_BINARY_DIR}/svmip.1.gz)
add_custom_command(OUTPUT ${man_page} DEPENDS svmip tools/man-page.sh VERBATIM
  COMMAND sh ${PROJECT_SOURCE_DIR}/tools/man-page.sh $<TARGET_FILE:svmip> ${man_page})
add_custom_target(svmip_man_page ALL DEPENDS ${man_page})

install(TARGETS svmip)
install(TARGETS svmip_library EXPORT svmip FILE_SET HEADERS)
install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(config ${PROJECT_BINARY_DIR}/package/svmip-config)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/svmip)
file(CONFIGURE OUTPUT ${config}.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
find_dependency(fmt)
include("${CMAKE_CURRENT_LIST_DIR}/svmip-targets.cmake")
]])
# Every later release keeps the interface.
write_basic_package_version_file(${config}-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT svmip NAMESPACE svmip:: FILE svmip-targets.cmake DESTINATION ${config_folder})
install(FILES ${config}.cmake ${config}-version.cmake DESTINATION ${config_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The svmip authors")
  set(CPACK_PACKAGE_DESCRIPTION "Generates, solves, audits and decodes SVM models with the hinge or the ramp loss.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libfmt-dev)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "coinor-cbc, coinor-libclp-dev, glpk-utils")
  include(CPack)
endif()
