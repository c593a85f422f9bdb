# Most of a file's compile time goes to headers, so builds for users compile each folder as one unit, and each target
# of the tests. That is why names must differ even between the files of a folder.

set(tool_folders "batch|editor|farm|lsp|shadermake")
set(extra_folders "link|reflect|dxil/(assembler|listing|pdb|reflection|validate)")
# These folders take little of the time, so they are optimised for size.
set(cold_folders "^(cmake|src/(dxcapi|editor|farm|lsp|shadermake|${extra_folders}))$")

function(sheen_add_sources target)
  if(NOT for_users)
    target_sources(${target} PRIVATE ${ARGN})
    return()
  endif()

  set(folders)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(REGEX REPLACE "^tests/.*" tests/${target} folder ${folder})
    list(APPEND folders ${folder})
    string(APPEND includes_of_${folder} "#include \"${source}\"\n")
  endforeach()
  list(REMOVE_DUPLICATES folders)

  foreach(folder IN LISTS folders)
    set(unit ${PROJECT_BINARY_DIR}/units/${folder}.cpp)
    set(includes "${includes_of_${folder}}")
    file(CONFIGURE OUTPUT ${unit} CONTENT "@includes@" @ONLY)
    target_sources(${target} PRIVATE ${unit})
    if(folder MATCHES ${cold_folders} AND NOT MSVC AND CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[23]")
      # When it inlines so little, GCC takes the value of a checked std::optional for uninitialised.
      set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS
        "$<$<CONFIG:Release>:-Os>;$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>")
    endif()
  endforeach()
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  list(LENGTH folders unit_count)
  if(unit_count GREATER 1 AND CMAKE_CXX_COMPILER_ID STREQUAL Clang AND NOT CMAKE_BUILD_TYPE MATCHES Rel
      AND NOT CMAKE_CONFIGURATION_TYPES)
    # These take a third of an unoptimised build. GCC gains nothing by it.
    target_precompile_headers(${target} PRIVATE <fmt/format.h> <algorithm> <functional> <map> <memory> <optional> <span>
      <string> <unordered_map> <vector>)
  endif()
  if(MINGW AND (CMAKE_BUILD_TYPE STREQUAL Debug OR NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[23]"))
    # Without inlining, a unit can have more sections than a plain COFF file holds.
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
  endif()
endfunction()
