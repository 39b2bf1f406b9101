# Finds the headers' dependencies, for this build and for the installed package alike.

# Sets RESULT to whether a target gives the headers of this library of Boost. Where Boost is a
# subproject (Boost::math exists), each library has an include path of its own.
function(benchjudge_has_boost result library)
  if(TARGET Boost::${library} OR TARGET benchjudge_boost_${library}
     OR (TARGET Boost::headers AND NOT TARGET Boost::math))
    set(${result} TRUE PARENT_SCOPE)
  else()
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Boost's headers are often installed without a CMake package, as are Boost.Math's alone.
function(benchjudge_find_boost_headers library header)
  benchjudge_has_boost(found ${library})
  if(NOT found)
    string(TOUPPER "BENCHJUDGE_BOOST_${library}_DIR" directory)
    find_path(${directory} boost/${header})
    if(${directory})
      add_library(benchjudge_boost_${library} INTERFACE IMPORTED)
      target_include_directories(benchjudge_boost_${library} INTERFACE "${${directory}}")
    endif()
  endif()
endfunction()

# Targets that the project already has are used as they are.
macro(benchjudge_find_installed_dependencies)
  if(NOT TARGET Boost::math AND NOT TARGET Boost::headers)
    find_package(Boost 1.74 CONFIG QUIET)
  endif()
  benchjudge_find_boost_headers(math math/special_functions/trigamma.hpp)
  benchjudge_find_boost_headers(nowide nowide/utf/convert.hpp)
  if(NOT TARGET fmt::fmt AND NOT TARGET fmt::fmt-header-only)
    find_package(fmt 9 CONFIG QUIET)
  endif()
endmacro()

# Sets RESULT to the names of what is missing, or to nothing.
function(benchjudge_missing_dependencies result)
  set(names "")
  benchjudge_has_boost(found math)
  if(NOT found)
    list(APPEND names "Boost.Math 1.74 or later (Debian: libboost-math-dev)")
  endif()
  benchjudge_has_boost(found nowide)
  if(NOT found)
    list(APPEND names "Boost.Nowide 1.74 or later (Debian: libboost-dev)")
  endif()
  if(NOT TARGET fmt::fmt AND (BENCHJUDGE_COMPILED_FMT OR
                              (NOT TARGET fmt::fmt-header-only AND NOT TARGET benchjudge_fmt)))
    list(APPEND names "fmt 9 or later (Debian: libfmt-dev)")
  endif()
  list(JOIN names " and " names)
  set(${result} "${names}" PARENT_SCOPE)
endfunction()

# Gives TARGET the include paths of the first other argument that is a target. Linking that instead
# would define FMT_HEADER_ONLY or BOOST_ALL_NO_LIB in all of the user's sources.
function(benchjudge_attach_headers target)
  foreach(candidate IN LISTS ARGN)
    if(TARGET ${candidate})
      get_target_property(directories ${candidate} INTERFACE_INCLUDE_DIRECTORIES)
      list(FILTER directories EXCLUDE REGEX "-NOTFOUND$")
      list(TRANSFORM directories REPLACE "^(.+)$" "$<BUILD_INTERFACE:\\1>")
      target_include_directories(${target} SYSTEM INTERFACE ${directories})
      return()
    endif()
  endforeach()
endfunction()

# BUILD_INTERFACE keeps these out of the exported targets: the installed package finds its own.
function(benchjudge_attach_dependencies target)
  if(TARGET Boost::math) # Boost as a subproject, whose libraries each have their own include path.
    target_link_libraries(${target} INTERFACE "$<BUILD_INTERFACE:Boost::math>")
  else()
    benchjudge_attach_headers(${target} Boost::headers benchjudge_boost_math)
  endif()
  # Boost::nowide is a compiled library, of which only the headers are needed.
  benchjudge_attach_headers(${target} benchjudge_boost_nowide Boost::nowide Boost::headers)
  benchjudge_attach_headers(${target} Boost::config benchjudge_boost_config)
  if(BENCHJUDGE_COMPILED_FMT)
    target_link_libraries(${target} INTERFACE "$<BUILD_INTERFACE:fmt::fmt>")
    target_compile_definitions(${target} INTERFACE "$<BUILD_INTERFACE:BENCHJUDGE_COMPILED_FMT>")
  else()
    benchjudge_attach_headers(${target} fmt::fmt-header-only fmt::fmt benchjudge_fmt)
  endif()
endfunction()
