# The compiler's time is spread over hundreds of small functions, which GCC inlines and lays out best from a profile.
# So the code is first built instrumented, to compile the project's own shaders. The real objects then hold both
# machine code, for the libraries, and GCC's own form, from which the command is optimised as one program.

add_executable(sheen_instrumented EXCLUDE_FROM_ALL)
set(profile_folder ${PROJECT_BINARY_DIR}/profile)

get_target_property(command_units sheen SOURCES)
get_target_property(library_units sheen_objects SOURCES)
target_sources(sheen_instrumented PRIVATE ${command_units} ${library_units})
foreach(unit IN LISTS command_units library_units)
  # Both builds of a unit must give its profile one name.
  cmake_path(RELATIVE_PATH unit BASE_DIRECTORY ${PROJECT_BINARY_DIR}/units OUTPUT_VARIABLE name)
  string(MAKE_C_IDENTIFIER ${name} name)
  set_property(SOURCE ${unit} APPEND PROPERTY COMPILE_OPTIONS -dumpdir ${profile_folder}/ -dumpbase ${name})
endforeach()

# Linked last, so that the profiled copy of an inline function is the one that stays.
target_link_libraries(sheen_instrumented PRIVATE
  $<TARGET_OBJECTS:sheen_extras> $<TARGET_OBJECTS:sheen_tools> sheen_headers)

# The first build has given the warnings, and which false ones this would add depends on the profile.
set(from_profile -fprofile-use -w)
# What the project's shaders seldom reach may be common in an engine, so all that ran is optimised for speed.
# The first of these says so to the link-time optimiser, and the second for the libraries.
list(APPEND from_profile --param=hot-bb-count-ws-permille=1000 --param=hot-bb-count-fraction=1000000000)
# A profile also makes GCC copy hot loops and paths. The loops here are short, and a compile ends before the processor
# has learnt the branches of every copy.
list(APPEND from_profile -fno-tracer -fno-unroll-loops -fno-peel-loops -fno-tree-loop-vectorize)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  # GCC would clear and copy mid-sized records with `rep`, which is slow to start.
  list(APPEND from_profile -mstringop-strategy=libcall)
endif()
foreach(target sheen sheen_objects)
  target_compile_options(${target} PRIVATE ${from_profile} -flto)
  add_dependencies(${target} sheen_profile)
endforeach()
target_compile_options(sheen_objects PRIVATE -ffat-lto-objects)
target_link_options(sheen PRIVATE ${from_profile} -flto=auto)
if(SHEEN_STATIC AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  # The objects suit shared libraries, but the command has a fixed address, and can name its tables by theirs.
  target_link_options(sheen PRIVATE -fno-pic -fno-pie)
endif()
add_link_options(-fno-lto)  # For the targets that follow, which gain nothing by it.

# What GCC does after it has placed the counters takes most of its time, and has no bearing on them. Only its guess
# at uninitialised variables needs those passes.
target_compile_options(sheen_instrumented PRIVATE -fprofile-generate -Wno-subobject-linkage
  --param=inline-unit-growth=0 --param=large-unit-insns=0 -fno-inline-functions-called-once -fno-ipa-cp -fno-ipa-icf
  -fno-tree-pre -fno-code-hoisting -fno-tree-dominator-opts -fno-tree-loop-optimize -fno-gcse
  -fno-rerun-cse-after-loop -fno-schedule-insns2 -fno-expensive-optimizations -Wno-maybe-uninitialized)
target_link_options(sheen_instrumented PRIVATE -fprofile-generate)

file(GLOB training_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/training/*)
add_custom_command(OUTPUT ${profile_folder}/done
  COMMAND ${CMAKE_COMMAND} -DSHEEN=$<TARGET_FILE:sheen_instrumented> -DROOT=${PROJECT_SOURCE_DIR}
    -DFOLDER=${profile_folder} -P ${CMAKE_CURRENT_LIST_DIR}/training/train.cmake
  DEPENDS sheen_instrumented ${training_files}
  COMMENT "Profiling the compiler on the project's shaders")
add_custom_target(sheen_profile DEPENDS ${profile_folder}/done)
