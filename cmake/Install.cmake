include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Sheen)
# Off the loader's path, so that installing Sheen replaces nobody's DXC.
set(dxc_folder ${CMAKE_INSTALL_LIBDIR}/sheen/dxc)

install(TARGETS sheen sheen_static sheen_shared EXPORT Sheen)
install(PROGRAMS ${shadermake_program} TYPE BIN)
if(WIN32 AND TARGET sheen_watcher)
  install(TARGETS sheen_watcher DESTINATION ${CMAKE_INSTALL_BINDIR})
endif()
install(TARGETS dxcompiler dxil EXPORT Sheen
  RUNTIME DESTINATION ${dxc_folder} LIBRARY DESTINATION ${dxc_folder} ARCHIVE DESTINATION ${dxc_folder})
install(DIRECTORY include/ TYPE INCLUDE)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/sheen)
include(${CMAKE_CURRENT_LIST_DIR}/Notices.cmake)

write_basic_package_version_file(${PROJECT_BINARY_DIR}/SheenConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT Sheen NAMESPACE Sheen:: FILE SheenTargets.cmake DESTINATION ${package_folder})
install(FILES cmake/SheenConfig.cmake cmake/SheenShaders.cmake ${PROJECT_BINARY_DIR}/SheenConfigVersion.cmake
  DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_PACKAGE_NAME sheen)
  set(CPACK_PACKAGE_CONTACT "The Sheen project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.36), libstdc++6 (>= 12)")
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  else()
    set(CPACK_GENERATOR TGZ DEB)
  endif()
  include(CPack)
endif()
