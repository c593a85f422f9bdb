# cmake -DSHEEN=COMMAND -DROOT=CHECKOUT -DFOLDER=PROFILES -P train.cmake: the work that Profile.cmake measures.

file(REMOVE_RECURSE ${FOLDER})
file(MAKE_DIRECTORY ${FOLDER})

# Copies of the renderer's headers, in which the names that are not HLSL's own have a prefix.
set(own_names "[A-Za-z]+_[a-z_]+|Random|Surface|Light|TextureSlot|Material|Camera|Frame|LIGHT_|MATERIAL_|TILE_|MAX_")
string(APPEND own_names "|MINIMUM_|SPIRAL_|DITHER_|largest|luminance|dither|textures|buffers|frame")
string(APPEND own_names "|PROBE_|ProbeGrid|HeapView")
foreach(prefix IN ITEMS sky water hair terrain decal)
  foreach(header IN ITEMS common scene lighting probes)
    file(READ ${CMAKE_CURRENT_LIST_DIR}/${header}.hlsli text)
    string(REGEX REPLACE "([^A-Za-z0-9_])(${own_names})" "\\1${prefix}_\\2" text "${text}")
    file(APPEND ${FOLDER}/unused.hlsli "#ifndef ${prefix}_${header}\n#define ${prefix}_${header}\n${text}#endif\n")
  endforeach()
endforeach()

# Some of the tests are meant to fail.
function(compile source)
  execute_process(COMMAND ${SHEEN} ${source} ${ARGN} -Fo ${FOLDER}/output
    WORKING_DIRECTORY ${FOLDER} OUTPUT_QUIET ERROR_QUIET)
endfunction()

file(GLOB_RECURSE file_tests ${ROOT}/tests/files/*.hlsl)
foreach(source IN LISTS file_tests)
  file(STRINGS ${source} lines REGEX "^// RUN:")
  foreach(line IN LISTS lines)
    string(REPLACE "// RUN:" "" line "${line}")
    separate_arguments(arguments UNIX_COMMAND "${line}")
    # -P would write beside the source.
    list(TRANSFORM arguments REPLACE "^-P$" "-P;-Fi;${FOLDER}/output")
    compile(${source} ${arguments})
  endforeach()
endforeach()

file(GLOB execution_tests ${ROOT}/tests/execution/cases/*.hlsl)
foreach(target "" "-spirv;-fspv-target-env=vulkan1.2")
  foreach(source IN LISTS execution_tests)
    compile(${source} -T cs_6_6 -I ${ROOT}/tests/execution ${target})
  endforeach()
  # These are the most like real shaders, so they weigh more.
  set(renderer ${CMAKE_CURRENT_LIST_DIR}/renderer.hlsl)
  foreach(taps RANGE 1 9)
    foreach(entry "-Tps_6_6;-Eshade;-DNORMAL_MAP" "-Tvs_6_6;-Etransform" "-Tcs_6_6;-Eblur")
      compile(${renderer} ${entry} -D SHADOW_TAPS=${taps} ${target})
      compile(${renderer} ${entry} -D SHADOW_TAPS=${taps} -D WITH_UNUSED_CODE -I ${FOLDER} ${target})
    endforeach()
    compile(${ROOT}/examples/lit.hlsl -T ps_6_6 -D FOG=1 -D LIGHTS=${taps} ${target})
    compile(${ROOT}/examples/skinning.hlsl -T vs_6_0 -D SKINNED=1 ${target})
    compile(${ROOT}/examples/histogram.hlsl -T cs_6_0 ${target})
    compile(${ROOT}/examples/tonemap.hlsl -T ps_6_0 ${target})
  endforeach()
  execute_process(COMMAND ${SHEEN} batch ${CMAKE_CURRENT_LIST_DIR}/shaders.cfg -o ${FOLDER}/batch -j 1 -I ${FOLDER} ${target}
    OUTPUT_QUIET ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
endforeach()

file(TOUCH ${FOLDER}/done)
