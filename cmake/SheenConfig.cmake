include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/SheenTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SheenShaders.cmake)
