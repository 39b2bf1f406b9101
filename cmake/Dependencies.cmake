# Each dependency is an existing target, else an installed package, else a pinned download.
include(FetchContent)
include("${CMAKE_CURRENT_LIST_DIR}/BenchjudgeDependencies.cmake")

# Downloads a header-only library as the target NAME, without running the library's own build.
function(benchjudge_download_headers name repository commit)
  message(STATUS "benchjudge: downloading ${repository} (BENCHJUDGE_ALLOW_DOWNLOADS is on)")
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git
                       GIT_TAG ${commit} GIT_SUBMODULES "" SOURCE_SUBDIR headers-only)
  FetchContent_MakeAvailable(${name})
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${name} INTERFACE "${${name}_SOURCE_DIR}/include")
endfunction()

# Sets RESULT to what is still missing.
function(benchjudge_find_library_dependencies result)
  benchjudge_find_installed_dependencies()
  benchjudge_missing_dependencies(missing)
  if(BENCHJUDGE_ALLOW_DOWNLOADS AND missing MATCHES "Boost.Math")
    benchjudge_download_headers(benchjudge_boost_math boostorg/math
                                5e088ffe2ed0e237b9069e3a7352865283d8f196) # boost-1.89.0
  endif()
  if(BENCHJUDGE_ALLOW_DOWNLOADS AND missing MATCHES "Boost.Nowide")
    benchjudge_download_headers(benchjudge_boost_nowide boostorg/nowide
                                b2f5f57fdb38ca42bc33b55d5e9cd7024e355399) # boost-1.89.0
    benchjudge_download_headers(benchjudge_boost_config boostorg/config
                                bf8c8bd7960cd8505210838f86bd28fb4fb71071) # boost-1.89.0
  endif()
  if(BENCHJUDGE_ALLOW_DOWNLOADS AND missing MATCHES "fmt" AND NOT BENCHJUDGE_COMPILED_FMT)
    benchjudge_download_headers(benchjudge_fmt fmtlib/fmt
                                407c905e45ad75fc29bf0f9bb7c5c2fd3475976f) # 12.1.0
  endif()
  benchjudge_missing_dependencies(missing)
  set(${result} "${missing}" PARENT_SCOPE)
endfunction()

function(benchjudge_require_cli11)
  if(NOT TARGET CLI11::CLI11)
    find_package(CLI11 2.1 CONFIG QUIET)
  endif()
  if(TARGET CLI11::CLI11)
    return()
  elseif(NOT BENCHJUDGE_ALLOW_DOWNLOADS)
    message(FATAL_ERROR "The benchjudge command needs CLI11 2.1 or later (Debian: libcli11-dev)")
  endif()
  benchjudge_download_headers(benchjudge_cli11 CLIUtils/CLI11
                              37bb6edc5317e99af72ef48405e65d9ca5218861) # v2.6.2
  add_library(CLI11::CLI11 INTERFACE IMPORTED GLOBAL)
  target_link_libraries(CLI11::CLI11 INTERFACE benchjudge_cli11)
endfunction()

# Adds benchjudge_toml_headers. Linking an installed toml++ would bring in its shared library.
function(benchjudge_require_toml)
  if(NOT TARGET tomlplusplus::tomlplusplus)
    find_package(tomlplusplus 3.3 CONFIG QUIET)
  endif()
  if(NOT TARGET tomlplusplus::tomlplusplus)
    if(NOT BENCHJUDGE_ALLOW_DOWNLOADS)
      message(FATAL_ERROR
              "The benchjudge command needs toml++ 3.3 or later (Debian: libtomlplusplus-dev)")
    endif()
    benchjudge_download_headers(benchjudge_toml marzer/tomlplusplus
                                30172438cee64926dc41fdd9c11fb3ba5b2ba9de) # v3.4.0
  endif()
  add_library(benchjudge_toml_headers INTERFACE)
  benchjudge_attach_headers(benchjudge_toml_headers tomlplusplus::tomlplusplus benchjudge_toml)
endfunction()

function(benchjudge_require_catch2)
  if(NOT TARGET Catch2::Catch2)
    # Asking for a version would rule out either 2.13 or 3.x.
    find_package(Catch2 CONFIG QUIET)
  endif()
  if(TARGET Catch2::Catch2)
    return()
  elseif(NOT BENCHJUDGE_ALLOW_DOWNLOADS)
    message(FATAL_ERROR "benchjudge's tests need Catch2 2.13 or later (Debian: catch2)")
  endif()
  message(STATUS "benchjudge: downloading catchorg/Catch2 (BENCHJUDGE_ALLOW_DOWNLOADS is on)")
  FetchContent_Declare(Catch2 GIT_REPOSITORY https://github.com/catchorg/Catch2.git
                       GIT_TAG fa43b77429ba76c462b1898d6cd2f2d7a9416b14) # v3.7.1
  FetchContent_MakeAvailable(Catch2)
endfunction()
