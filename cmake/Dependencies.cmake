# The compiler needs only these libraries' headers.
find_path(SHEEN_FMT_DIR fmt/core.h REQUIRED NO_CMAKE_FIND_ROOT_PATH HINTS /usr/include)
find_path(SHEEN_SPIRV_DIR spirv/unified1/spirv.hpp REQUIRED NO_CMAKE_FIND_ROOT_PATH HINTS /usr/include)
find_path(SHEEN_JSON_DIR nlohmann/json.hpp REQUIRED NO_CMAKE_FIND_ROOT_PATH HINTS /usr/include)
find_path(SHEEN_XXHASH_DIR xxhash.h REQUIRED NO_CMAKE_FIND_ROOT_PATH HINTS /usr/include)
find_path(SHEEN_STB_DIR stb/stb_image.h REQUIRED NO_CMAKE_FIND_ROOT_PATH HINTS /usr/include)

if(CMAKE_CROSSCOMPILING)
  # They lie among the host's C headers, which the target's compiler must not see.
  set(linked_headers ${PROJECT_BINARY_DIR}/dependencies)
  file(MAKE_DIRECTORY ${linked_headers})
  foreach(path ${SHEEN_FMT_DIR}/fmt ${SHEEN_SPIRV_DIR}/spirv ${SHEEN_JSON_DIR}/nlohmann ${SHEEN_XXHASH_DIR}/xxhash.h
      ${SHEEN_STB_DIR}/stb)
    cmake_path(GET path FILENAME name)
    file(CREATE_LINK ${path} ${linked_headers}/${name} SYMBOLIC)
  endforeach()
  target_include_directories(sheen_headers SYSTEM INTERFACE ${linked_headers})
else()
  target_include_directories(sheen_headers SYSTEM INTERFACE
    ${SHEEN_FMT_DIR} ${SHEEN_SPIRV_DIR} ${SHEEN_JSON_DIR} ${SHEEN_XXHASH_DIR} ${SHEEN_STB_DIR})
endif()

if(for_users)
  # Debian has no static fmt, and what is installed should load no other library.
  sheen_add_sources(sheen_objects ${PROJECT_SOURCE_DIR}/cmake/fmt.cpp)
else()
  find_package(fmt REQUIRED)
  target_link_libraries(sheen_headers INTERFACE fmt::fmt)
endif()

find_package(Threads REQUIRED)
target_link_libraries(sheen_headers INTERFACE Threads::Threads)
