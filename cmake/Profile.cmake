# The compiler's time is spread over hundreds of small functions, which GCC inlines and lays out best from a profile.
# So a build for users first makes an instrumented command, and has it compile the project's own shaders.

add_executable(sheen_instrumented EXCLUDE_FROM_ALL)
set(profile_folder ${PROJECT_BINARY_DIR}/profile)

foreach(target sheen_objects sheen)
  get_target_property(units ${target} SOURCES)
  foreach(unit IN LISTS units)
    # Both builds of a unit must give its profile one name.
    cmake_path(RELATIVE_PATH unit BASE_DIRECTORY ${PROJECT_BINARY_DIR}/units OUTPUT_VARIABLE name)
    string(MAKE_C_IDENTIFIER ${name} name)
    set_property(SOURCE ${unit} APPEND PROPERTY COMPILE_OPTIONS -dumpdir ${profile_folder}/ -dumpbase ${name})
  endforeach()
  target_sources(sheen_instrumented PRIVATE ${units})
  # The first build has given the warnings, and which false ones this would add depends on the profile.
  target_compile_options(${target} PRIVATE -fprofile-use -w)
  add_dependencies(${target} sheen_profile)
endforeach()

get_target_property(include_folders sheen_objects INCLUDE_DIRECTORIES)
get_target_property(system_folders sheen_objects INTERFACE_SYSTEM_INCLUDE_DIRECTORIES)
target_include_directories(sheen_instrumented PRIVATE ${include_folders})
target_include_directories(sheen_instrumented SYSTEM PRIVATE ${system_folders})
# What GCC does after it has placed the counters takes most of its time, and has no bearing on them. Only its guess
# at uninitialised variables needs those passes.
target_compile_options(sheen_instrumented PRIVATE -fprofile-generate -Wno-subobject-linkage
  --param=inline-unit-growth=0 --param=large-unit-insns=0 -fno-inline-functions-called-once -fno-ipa-cp -fno-ipa-icf
  -fno-tree-pre -fno-code-hoisting -fno-tree-dominator-opts -fno-tree-loop-optimize -fno-gcse
  -fno-rerun-cse-after-loop -fno-schedule-insns2 -fno-expensive-optimizations -Wno-maybe-uninitialized)
target_link_libraries(sheen_instrumented PRIVATE -fprofile-generate Threads::Threads)
set_target_properties(sheen_instrumented PROPERTIES POSITION_INDEPENDENT_CODE ${SHEEN_LIBRARIES})

add_custom_command(OUTPUT ${profile_folder}/done
  COMMAND ${CMAKE_COMMAND} -DSHEEN=$<TARGET_FILE:sheen_instrumented> -DROOT=${PROJECT_SOURCE_DIR}
    -DFOLDER=${profile_folder} -P ${PROJECT_SOURCE_DIR}/cmake/train.cmake
  DEPENDS sheen_instrumented ${PROJECT_SOURCE_DIR}/cmake/train.cmake
  COMMENT "Profiling the compiler on the project's shaders")
add_custom_target(sheen_profile DEPENDS ${profile_folder}/done)
