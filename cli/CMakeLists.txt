benchjudge_require_cli11()
benchjudge_require_toml()
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(benchjudge_cli ${sources})
target_include_directories(benchjudge_cli PRIVATE .)
if(UNIX) # All else in the folders starts processes.
  file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
  find_path(BENCHJUDGE_LIBDW_INCLUDE elfutils/libdwfl.h)
  find_library(BENCHJUDGE_LIBDW dw)
  find_library(BENCHJUDGE_LIBELF elf)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|aarch64"
     AND BENCHJUDGE_LIBDW_INCLUDE AND BENCHJUDGE_LIBDW AND BENCHJUDGE_LIBELF)
    target_compile_definitions(benchjudge_cli PRIVATE BENCHJUDGE_CLI_WITH_LIBDW)
    target_include_directories(benchjudge_cli SYSTEM PRIVATE "${BENCHJUDGE_LIBDW_INCLUDE}")
    target_link_libraries(benchjudge_cli PRIVATE "${BENCHJUDGE_LIBDW}" "${BENCHJUDGE_LIBELF}")
  else()
    message(STATUS "benchjudge: without libdw (Debian: libdw-dev), run names no functions")
    list(FILTER sources EXCLUDE REGEX "/profile/[a-z_]+[.]cpp$")
    list(APPEND sources profile/profiler.cpp)
  endif()
  target_sources(benchjudge_cli PRIVATE ${sources})

  # The command carries its pytest plug-in as a string, so that it stays one file to install.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS harness/benchjudge_plugin.py)
  file(READ harness/benchjudge_plugin.py plugin)
  file(CONFIGURE OUTPUT benchjudge_plugin.inc CONTENT "R\"python(@plugin@)python\"" @ONLY)
  target_include_directories(benchjudge_cli PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
else()
  target_sources(benchjudge_cli PRIVATE commands/compare.cpp commands/show.cpp commands/trend.cpp)
  target_compile_definitions(benchjudge_cli PRIVATE BENCHJUDGE_CLI_WITHOUT_PROCESSES)
endif()
add_executable(benchjudge::cli ALIAS benchjudge_cli)
target_link_libraries(benchjudge_cli PRIVATE benchjudge::compiled benchjudge_warnings CLI11::CLI11
                                             benchjudge_toml_headers)
if(NOT BENCHJUDGE_COMPILED_FMT)
  target_compile_definitions(benchjudge_cli PRIVATE FMT_HEADER_ONLY=1)
endif()

# CLI11 and toml++ are slow to compile, so the one user of each is a unit of its own.
set_source_files_properties(arguments.cpp config.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(benchjudge_cli PROPERTIES
  OUTPUT_NAME benchjudge
  EXPORT_NAME cli
  RUNTIME_OUTPUT_DIRECTORY "${benchjudge_BINARY_DIR}"
  UNITY_BUILD ON
  UNITY_BUILD_BATCH_SIZE 0)
