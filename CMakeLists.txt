cmake_minimum_required(VERSION 3.25)
project(Sheen VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(fmt REQUIRED)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(sheen_objects OBJECT ${library_sources})
target_include_directories(sheen_objects PUBLIC include src)
target_link_libraries(sheen_objects PUBLIC fmt::fmt)
set_source_files_properties(src/driver/c_api.cpp PROPERTIES COMPILE_DEFINITIONS SHEEN_VERSION="${PROJECT_VERSION}")

file(GLOB command_sources CONFIGURE_DEPENDS tools/sheen/*.cpp)
if(command_sources)
  add_executable(sheen ${command_sources})
  target_link_libraries(sheen PRIVATE sheen_objects)
endif()
