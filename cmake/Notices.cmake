# Installs the notice of each library that is compiled or linked into Sheen, as that library's own package gives it.

set(notice_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/sheen/notices)

# Looks for the notice of `name` under the names of its packages. SHEEN_NOTICE_<name> gives the file instead.
function(sheen_install_notice name include_folder)
  set(folders)
  foreach(package IN LISTS ARGN)
    list(APPEND folders doc/${package} licenses/${package} ${package})
  endforeach()
  find_file(SHEEN_NOTICE_${name} NAMES copyright LICENSE LICENSE.MIT LICENSE.rst
    PATHS ${include_folder}/../share PATH_SUFFIXES ${folders} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
  if(NOT SHEEN_NOTICE_${name})
    install(CODE "message(WARNING \"The notice of ${name} is missing; give its file with -DSHEEN_NOTICE_${name}=FILE\")")
    return()
  endif()
  file(REAL_PATH ${SHEEN_NOTICE_${name}} notice)
  install(FILES ${notice} DESTINATION ${notice_folder} RENAME ${name}.txt)

  # Debian's notices name the long licences by path, which means nothing on another machine.
  file(READ ${notice} text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" licences "${text}")
  list(REMOVE_DUPLICATES licences)
  foreach(licence IN LISTS licences)
    cmake_path(GET licence FILENAME licence_name)
    file(REAL_PATH ${licence} licence_text)
    install(FILES ${licence_text} DESTINATION ${notice_folder}/common-licenses RENAME ${licence_name} OPTIONAL)
  endforeach()
endfunction()

sheen_install_notice(fmt ${SHEEN_FMT_DIR} libfmt-dev fmt)
sheen_install_notice(xxHash ${SHEEN_XXHASH_DIR} libxxhash-dev xxhash)
sheen_install_notice(nlohmann-json ${SHEEN_JSON_DIR} nlohmann-json3-dev nlohmann-json)
sheen_install_notice(stb ${SHEEN_STB_DIR} libstb-dev stb)
sheen_install_notice(SPIRV-Headers ${SHEEN_SPIRV_DIR} spirv-headers)
if(NOT WIN32)
  sheen_install_notice(DirectX-Headers ${SHEEN_DIRECTX_DIR} directx-headers-dev directx-headers)
  sheen_install_notice(libuv ${SHEEN_LIBUV_DIR} libuv1-dev libuv)
elseif(TARGET sheen_watcher)
  install(FILES ${SHEEN_LIBUV_SOURCE}/LICENSE DESTINATION ${notice_folder} RENAME libuv.txt)
endif()

# The runtimes of C and C++, which the static command holds. The shared libraries hold that of C++.
if(MINGW)
  sheen_install_notice(mingw-w64 /usr/include mingw-w64-common mingw-w64-crt)
  sheen_install_notice(gcc-runtime /usr/include gcc-mingw-w64-base mingw-w64-gcc)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
  sheen_install_notice(glibc /usr/include libc6 glibc)
  sheen_install_notice(gcc-runtime /usr/include libstdc++6 gcc-libs gcc)
endif()
