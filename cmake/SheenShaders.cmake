cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

# sheen_add_shaders(<target> PROFILE <profile> SOURCES <file>... [SPIRV] [ENTRY <name>] [OUTPUT_DIRECTORY <folder>]
#                   [DEFINES <NAME=text>...] [INCLUDE_DIRECTORIES <folder>...] [OPTIONS <argument>...])
#
# Adds a target that compiles each source to NAME.dxil or NAME.spv, again whenever it or an include changes. The
# target's SHEEN_OUTPUTS property lists the files.
function(sheen_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg SPIRV "PROFILE;ENTRY;OUTPUT_DIRECTORY"
    "SOURCES;DEFINES;INCLUDE_DIRECTORIES;OPTIONS")
  if(NOT arg_PROFILE OR NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: sheen_add_shaders(<target> PROFILE <profile> SOURCES <file>... [...])")
  endif()
  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY shaders/${target})
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

  set(arguments -T ${arg_PROFILE} ${arg_OPTIONS})
  set(extension dxil)
  if(arg_SPIRV)
    list(APPEND arguments -spirv)
    set(extension spv)
  endif()
  if(arg_ENTRY)
    list(APPEND arguments -E ${arg_ENTRY})
  endif()
  foreach(define IN LISTS arg_DEFINES)
    list(APPEND arguments -D ${define})
  endforeach()
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH folder)
    list(APPEND arguments -I ${folder})
  endforeach()

  set(outputs)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM LAST_ONLY name)
    set(output ${arg_OUTPUT_DIRECTORY}/${name}.${extension})
    if(output IN_LIST outputs)
      message(FATAL_ERROR "sheen_add_shaders(${target}): two sources would both be compiled to ${output}")
    endif()
    add_custom_command(OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -E make_directory ${arg_OUTPUT_DIRECTORY}
      COMMAND Sheen::sheen ${arguments} ${source} -Fo ${output} -MF ${output}.d
      DEPENDS ${source} Sheen::sheen
      DEPFILE ${output}.d
      COMMENT "Compiling the shader ${name}.${extension}"
      VERBATIM)
    list(APPEND outputs ${output})
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${outputs})
  set_target_properties(${target} PROPERTIES SHEEN_OUTPUTS "${outputs}")
endfunction()

cmake_policy(POP)
