# Gives the targets benchjudge::benchjudge, ::compiled, ::collect and, if it was installed, ::cli.
# With "COMPONENTS collect" or "COMPONENTS cli", neither Boost nor fmt is looked for.

cmake_policy(VERSION 3.21...3.31)
include("${CMAKE_CURRENT_LIST_DIR}/BenchjudgeDependencies.cmake")
set_property(GLOBAL PROPERTY BENCHJUDGE_VERSION "${benchjudge_VERSION}")
include("${CMAKE_CURRENT_LIST_DIR}/BenchjudgeCompare.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/BenchjudgeCompiled.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/benchjudgeTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/benchjudgeCliTargets.cmake" OPTIONAL)

if(NOT benchjudge_FIND_COMPONENTS OR "benchjudge" IN_LIST benchjudge_FIND_COMPONENTS
   OR "compiled" IN_LIST benchjudge_FIND_COMPONENTS)
  benchjudge_find_installed_dependencies()
  benchjudge_missing_dependencies(benchjudge_missing)
  if(benchjudge_missing)
    set(benchjudge_FOUND FALSE)
    set(benchjudge_NOT_FOUND_MESSAGE
        "benchjudge needs ${benchjudge_missing}. To only record, ask for COMPONENTS collect.")
    return()
  endif()
  benchjudge_attach_dependencies(benchjudge::benchjudge)
  if(CMAKE_CXX_COMPILER_LOADED AND NOT TARGET benchjudge::compiled)
    benchjudge_add_compiled_library("${CMAKE_CURRENT_LIST_DIR}/src")
  endif()
endif()

foreach(benchjudge_component IN LISTS benchjudge_FIND_COMPONENTS)
  if(TARGET benchjudge::${benchjudge_component})
    set(benchjudge_${benchjudge_component}_FOUND TRUE)
  elseif(benchjudge_FIND_REQUIRED_${benchjudge_component})
    set(benchjudge_FOUND FALSE)
    set(benchjudge_NOT_FOUND_MESSAGE "This installation has no component ${benchjudge_component}")
  endif()
endforeach()
