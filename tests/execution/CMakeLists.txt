# Tests that run compiled shaders and check the values: SPIR-V on Vulkan, and DXIL under LLVM 14, the last release
# that reads its bitcode.

find_package(GTest REQUIRED)
find_package(Threads REQUIRED)
find_package(Vulkan REQUIRED)
find_path(LLVM14_INCLUDE_DIR llvm-c/Core.h PATHS /usr/lib/llvm-14/include NO_DEFAULT_PATH REQUIRED)
find_library(LLVM14_LIBRARY LLVM-14 PATHS /usr/lib/llvm-14/lib REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS compiler.cpp records.cpp debugger/*.cpp generator/*.cpp machine/*.cpp)
add_library(sheen_execution STATIC)
sheen_add_sources(sheen_execution ${sources})
target_compile_definitions(sheen_execution PUBLIC SHEEN_EXECUTION_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(sheen_execution PRIVATE SPV_ENABLE_UTILITY_CODE)  # For spv::HasResultAndType.
target_include_directories(sheen_execution PUBLIC ..)
target_include_directories(sheen_execution SYSTEM PRIVATE ${LLVM14_INCLUDE_DIR})
target_link_libraries(sheen_execution PUBLIC sheen_objects PRIVATE ${LLVM14_LIBRARY} Threads::Threads Vulkan::Vulkan)

file(GLOB test_sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(sheen_execution_tests)
sheen_add_sources(sheen_execution_tests ${test_sources})
target_link_libraries(sheen_execution_tests PRIVATE sheen_execution sheen_objects GTest::gtest)
add_test(NAME execution COMMAND sheen_execution_tests --gtest_brief=1)
# LLVM and Mesa, which run the shaders, leak.
set_tests_properties(execution PROPERTIES TIMEOUT 600 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)

add_executable(sheen_differential differential.cpp)
target_link_libraries(sheen_differential PRIVATE sheen_execution sheen_objects)
