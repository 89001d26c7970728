# Install rules, the package that find_package(tarry) reads, and the CPack archive.

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/tarry)

install(TARGETS tarry tarry_testkit EXPORT tarry-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/tarry TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tarry)
install(EXPORT tarry-targets NAMESPACE tarry:: DESTINATION ${package_dir})

write_basic_package_version_file(tarry-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/tarry-config.cmake ${PROJECT_BINARY_DIR}/tarry-config-version.cmake DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES [[/\\.git/]] ${PROJECT_SOURCE_DIR}/build/)
  include(CPack)
endif()
