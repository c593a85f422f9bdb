if(MSVC)
  add_compile_options(/W3 /utf-8 /permissive- /bigobj /wd5030)  # 5030 is about GCC's attributes.
else()
  add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC collects no garbage until its heap has this many kilobytes, which saves a tenth of its time.
  add_compile_options(--param=ggc-min-heapsize=786432)
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${SHEEN_WERROR})

if(WIN32)
  add_compile_definitions(NOMINMAX _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
endif()

# One set of objects serves every library, static or shared.
if(SHEEN_LIBRARIES)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
  if(NOT MSVC AND NOT APPLE AND NOT MINGW)
    add_compile_options(-ffunction-sections -fdata-sections)
    add_link_options(-Wl,--gc-sections)
  endif()
endif()
