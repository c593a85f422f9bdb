# The C API as a static and a shared library, and the two libraries that stand in for DXC's.

file(GLOB dxcapi_sources CONFIGURE_DEPENDS src/dxcapi/*.cpp)
set(dxcapi_exports ${PROJECT_SOURCE_DIR}/src/dxcapi/exports.cpp)
list(REMOVE_ITEM dxcapi_sources ${dxcapi_exports})
add_library(sheen_dxcapi OBJECT EXCLUDE_FROM_ALL)
sheen_add_sources(sheen_dxcapi ${dxcapi_sources})
target_link_libraries(sheen_dxcapi PUBLIC sheen_objects)
if(NOT WIN32)
  find_path(SHEEN_DIRECTX_DIR directx/d3d12shader.h REQUIRED)
  target_include_directories(sheen_dxcapi SYSTEM PUBLIC
    ${SHEEN_DIRECTX_DIR} ${SHEEN_DIRECTX_DIR}/directx ${SHEEN_DIRECTX_DIR}/wsl/stubs)
endif()

set(library_objects $<TARGET_OBJECTS:sheen_objects> $<TARGET_OBJECTS:sheen_extras>)

# A shared library that exports only the names that begin with `prefix`.
function(sheen_add_shared_library target prefix)
  # Of an inline function the first copy stays, so the objects that are optimised for size come last.
  add_library(${target} SHARED ${library_objects} ${ARGN})
  target_link_libraries(${target} PRIVATE Threads::Threads)
  if(MINGW)
    target_link_options(${target} PRIVATE -static)
    set_target_properties(${target} PROPERTIES PREFIX "")
  elseif(UNIX AND NOT APPLE)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${target}.map CONTENT "{ global: ${prefix}*; local: *; };\n")
    target_link_options(${target} PRIVATE -Wl,--version-script=${PROJECT_BINARY_DIR}/${target}.map)
    if(SHEEN_STATIC)
      target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tools/library/heap.cpp)
      target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
      target_link_options(${target} PRIVATE -static-libstdc++)
    endif()
  endif()
endfunction()

if(NOT SHEEN_LIBRARIES)
  return()
endif()

foreach(library dxcompiler dxil)
  sheen_add_shared_library(${library} Dxc ${dxcapi_exports} $<TARGET_OBJECTS:sheen_dxcapi>)
  target_include_directories(${library} SYSTEM PRIVATE $<TARGET_PROPERTY:sheen_dxcapi,INCLUDE_DIRECTORIES>)
  add_library(Sheen::${library} ALIAS ${library})
endforeach()
target_compile_definitions(dxil PRIVATE SHEEN_VALIDATOR_LIBRARY)

sheen_add_shared_library(sheen_shared sheen_ $<$<BOOL:${WIN32}>:${PROJECT_SOURCE_DIR}/cmake/sheen.def>)
set_target_properties(sheen_shared PROPERTIES OUTPUT_NAME sheen EXPORT_NAME shared VERSION ${PROJECT_VERSION} SOVERSION 0)

add_library(sheen_static STATIC ${library_objects})
target_link_libraries(sheen_static PRIVATE Threads::Threads)
set_target_properties(sheen_static PROPERTIES OUTPUT_NAME sheen$<$<BOOL:${MSVC}>:_static> EXPORT_NAME static)
if(TARGET sheen_profile)
  # Another version of GCC would refuse to link the form that this one keeps for whole-program optimisation.
  add_custom_command(TARGET sheen_static POST_BUILD VERBATIM
    COMMAND ${CMAKE_OBJCOPY} --remove-section=.gnu.lto_* $<TARGET_FILE:sheen_static>)
endif()

foreach(kind static shared)
  target_include_directories(sheen_${kind} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
  add_library(Sheen::${kind} ALIAS sheen_${kind})
endforeach()
