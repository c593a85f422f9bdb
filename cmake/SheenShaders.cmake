cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

# sheen_add_shaders(<target> PROFILE <profile> SOURCES <file>... [SPIRV] [ENTRY <name>] [OUTPUT_DIRECTORY <folder>]
#                   [DEFINES <NAME=text>...] [INCLUDE_DIRECTORIES <folder>...] [OPTIONS <argument>...]
#                   [PERMUTATIONS <NAME=value,value...>...])
#
# Adds a target that compiles each source to NAME.dxil or NAME.spv, again whenever it or an include changes. The
# target's SHEEN_OUTPUTS property lists the files. With PERMUTATIONS, one batch compiles every combination of the
# values, to names such as lit_FOG_1_LIGHTS_4.dxil.
function(sheen_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg SPIRV "PROFILE;ENTRY;OUTPUT_DIRECTORY"
    "SOURCES;DEFINES;INCLUDE_DIRECTORIES;OPTIONS;PERMUTATIONS")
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

  if(arg_PERMUTATIONS)
    _sheen_add_permutations(${target})
    return()
  endif()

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

# The rest of sheen_add_shaders, whose variables this reads.
function(_sheen_add_permutations target)
  set(choices)
  set(pattern "$(source)")
  set(endings .${extension})
  list(REVERSE arg_PERMUTATIONS)
  foreach(permutation IN LISTS arg_PERMUTATIONS)
    if(NOT permutation MATCHES "^([A-Za-z0-9_]+)={?([A-Za-z0-9_.+-]+(,[A-Za-z0-9_.+-]+)*)}?$")
      message(FATAL_ERROR "sheen_add_shaders(${target}): expected NAME=value,value... in place of '${permutation}'")
    endif()
    set(name ${CMAKE_MATCH_1})
    string(PREPEND choices " -D ${name}={${CMAKE_MATCH_2}}")
    string(REPLACE , ";" values ${CMAKE_MATCH_2})
    string(REPLACE "$(source)" "$(source)_${name}_$(${name})" pattern "${pattern}")
    set(longer_endings)
    foreach(value IN LISTS values)
      list(TRANSFORM endings PREPEND _${name}_${value} OUTPUT_VARIABLE with_value)
      list(APPEND longer_endings ${with_value})
    endforeach()
    set(endings ${longer_endings})
  endforeach()

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.sheen)
  set(lines)
  set(names)
  set(outputs)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM LAST_ONLY name)
    if(name IN_LIST names)
      message(FATAL_ERROR "sheen_add_shaders(${target}): two sources are named ${name}")
    endif()
    list(LENGTH names number)
    list(APPEND names ${name})
    # In a response file, braces in the path are no choices.
    file(GENERATE OUTPUT ${folder}/${number}.rsp CONTENT "\"${source}\"\n")
    string(APPEND lines "@${number}.rsp${choices} -Fo ${pattern}.$(ext)\n")
    list(TRANSFORM endings PREPEND ${arg_OUTPUT_DIRECTORY}/${name} OUTPUT_VARIABLE of_source)
    list(APPEND outputs ${of_source})
  endforeach()
  file(GENERATE OUTPUT ${folder}/shaders.cfg CONTENT "${lines}")

  add_custom_command(OUTPUT ${folder}/stamp ${outputs}
    COMMAND Sheen::sheen batch ${folder}/shaders.cfg -o ${arg_OUTPUT_DIRECTORY} --depfile ${folder}/shaders.d
      --stamp ${folder}/stamp ${arguments}
    DEPENDS ${folder}/shaders.cfg Sheen::sheen
    DEPFILE ${folder}/shaders.d
    COMMENT "Compiling the permutations of ${target}"
    VERBATIM)
  add_custom_target(${target} ALL DEPENDS ${folder}/stamp ${outputs})
  set_target_properties(${target} PROPERTIES SHEEN_OUTPUTS "${outputs}")
endfunction()

cmake_policy(POP)
