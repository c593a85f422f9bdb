find_package(GTest REQUIRED)

# Tests run for moments and take long to optimise.
if(NOT MSVC AND for_users)
  add_compile_options(-O0)
endif()

file(GLOB runner_sources CONFIGURE_DEPENDS runner/*.cpp)
add_executable(sheen_file_tests)
sheen_add_sources(sheen_file_tests ${runner_sources})
target_link_libraries(sheen_file_tests PRIVATE sheen_objects sheen_tools)
target_compile_definitions(sheen_file_tests PRIVATE SHEEN_FILE_TESTS="${CMAKE_CURRENT_SOURCE_DIR}/files")
add_test(NAME files COMMAND sheen_file_tests --digests ${PROJECT_BINARY_DIR}/digests.txt)

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(sheen_unit_tests)
sheen_add_sources(sheen_unit_tests ${unit_sources})
target_include_directories(sheen_unit_tests PRIVATE .)
target_link_libraries(sheen_unit_tests PRIVATE sheen_objects sheen_tools GTest::gtest_main)
target_compile_definitions(sheen_unit_tests PRIVATE SHEEN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_test(NAME unit COMMAND sheen_unit_tests)

# Every other folder with a CMakeLists.txt is a suite of its own.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
