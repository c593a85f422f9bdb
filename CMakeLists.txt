cmake_minimum_required(VERSION 3.25)
project(Sheen VERSION 0.1.0 DESCRIPTION "A fast HLSL compiler for DXIL and SPIR-V" LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# The Quick build type is for work on the compiler: it makes only what the tests need.
string(COMPARE NOTEQUAL "${CMAKE_BUILD_TYPE}" Quick for_users)
option(SHEEN_LIBRARIES "Build the installable libraries" ${for_users})
option(SHEEN_STATIC "Link the command statically, and the C++ runtime into the shared libraries" ${for_users})
option(SHEEN_PROFILE "With GCC, optimise from a profile, which takes a second build" OFF)
option(SHEEN_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SHEEN_WERROR "Make compiler warnings errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(cmake/CompilerOptions.cmake)
include(cmake/Units.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/dxcapi/[^/]*$")
add_library(sheen_headers INTERFACE)
target_include_directories(sheen_headers INTERFACE include src)

# Moves those of `library_sources` that lie in these folders of src to a library of objects.
function(sheen_add_objects target folders)
  set(sources ${library_sources})
  list(FILTER sources INCLUDE REGEX "/src/(${folders})/[^/]*$")
  add_library(${target} OBJECT)
  sheen_add_sources(${target} ${sources})
  target_link_libraries(${target} PUBLIC sheen_headers)
  list(REMOVE_ITEM library_sources ${sources})
  set(library_sources ${library_sources} PARENT_SCOPE)
endfunction()

# Only the command has the tools. Neither they nor the extras take part in a plain compile, so they need no profile.
sheen_add_objects(sheen_tools "${tool_folders}")
sheen_add_objects(sheen_extras "${extra_folders}")
sheen_add_objects(sheen_objects ".*")
target_link_libraries(sheen_objects INTERFACE $<TARGET_OBJECTS:sheen_extras>)
set_source_files_properties(src/driver/c_api.cpp ${PROJECT_BINARY_DIR}/units/src/driver.cpp
  PROPERTIES COMPILE_DEFINITIONS SHEEN_VERSION="${PROJECT_VERSION}")
include(cmake/Dependencies.cmake)
include(src/spirv/grammar.cmake)
sheen_spirv_grammar(${SHEEN_SPIRV_DIR})
set_source_files_properties(${PROJECT_BINARY_DIR}/units/src/spirv.cpp
  PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/generated)

file(GLOB command_sources CONFIGURE_DEPENDS tools/sheen/*.cpp)
add_executable(sheen)
sheen_add_sources(sheen ${command_sources})
add_executable(Sheen::sheen ALIAS sheen)

if(SHEEN_STATIC AND NOT MSVC AND NOT APPLE)
  target_link_options(sheen PRIVATE -static)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # With its code and constants in one segment, the command starts with fewer page faults.
    target_link_options(sheen PRIVATE LINKER:-z,noseparate-code)
    get_target_property(command_units sheen SOURCES)
    set_source_files_properties(${command_units} PROPERTIES COMPILE_DEFINITIONS SHEEN_STATIC_LINUX)
  endif()
endif()
if(MINGW)
  target_link_options(sheen PRIVATE -municode)
endif()

target_link_libraries(sheen PRIVATE sheen_objects sheen_tools)
if(SHEEN_PROFILE AND for_users AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT CMAKE_CROSSCOMPILING)
  include(cmake/Profile.cmake)
endif()

# Under this name the command stands in for ShaderMake.
set(shadermake_program $<TARGET_FILE_DIR:sheen>/sheen-shadermake${CMAKE_EXECUTABLE_SUFFIX})
if(WIN32)
  add_custom_command(TARGET sheen POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:sheen> ${shadermake_program})
else()
  add_custom_command(TARGET sheen POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E create_symlink sheen ${shadermake_program})
endif()

include(cmake/Watcher.cmake)
include(cmake/Libraries.cmake)
include(cmake/SheenShaders.cmake)
if(SHEEN_LIBRARIES)
  include(cmake/Install.cmake)
endif()

if(SHEEN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
