# An application that uses Sheen: installed, or fetched when SHEEN_REPOSITORY gives a git URL.
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES C CXX)

if(SHEEN_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(Sheen GIT_REPOSITORY ${SHEEN_REPOSITORY} GIT_TAG HEAD)
  FetchContent_MakeAvailable(Sheen)
else()
  find_package(Sheen 0.1 REQUIRED)
endif()

sheen_add_shaders(lit PROFILE ps_6_6 SOURCES ../lit.hlsl DEFINES FOG=1 LIGHTS=2)
sheen_add_shaders(lit_vulkan PROFILE ps_6_6 SOURCES ../lit.hlsl SPIRV OPTIONS -fspv-target-env=vulkan1.2)
sheen_add_shaders(lit_variants PROFILE ps_6_6 SOURCES ../lit.hlsl PERMUTATIONS FOG=0,1 LIGHTS=1,2,4)

foreach(kind static shared)
  add_executable(compile_${kind} compile.c)
  target_link_libraries(compile_${kind} PRIVATE Sheen::${kind})
endforeach()
