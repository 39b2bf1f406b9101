# benchjudge_add_comparison(<name> BASELINE <file>... CANDIDATE <file>...
#                           [HISTORY <file>...] [OPTIONS <flag>...])
# benchjudge_add_comparison(<name> BASELINE_COMMAND <target or program> [<argument>...]
#                           CANDIDATE_COMMAND <target or program> [<argument>...]
#                           [OPTIONS <flag>...])
#
# Adds a test, labelled "benchjudge", that fails when the gate does. The first form judges saved
# results, with paths relative to the current source directory. The second measures two programs,
# and runs alone so that other tests add no noise.
function(benchjudge_add_comparison name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" ""
                        "BASELINE;CANDIDATE;HISTORY;BASELINE_COMMAND;CANDIDATE_COMMAND;OPTIONS")
  set(kinds "")
  foreach(keyword BASELINE CANDIDATE HISTORY BASELINE_COMMAND CANDIDATE_COMMAND)
    if(DEFINED given_${keyword})
      list(APPEND kinds ${keyword})
    endif()
  endforeach()

  if(DEFINED given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "benchjudge_add_comparison(${name}): "
                        "unexpected arguments: ${given_UNPARSED_ARGUMENTS}")
  elseif(kinds MATCHES "^BASELINE;CANDIDATE(;HISTORY)?$")
    set(arguments compare)
    foreach(keyword IN LISTS kinds)
      string(TOLOWER "--${keyword}" flag)
      list(APPEND arguments ${flag})
      foreach(file IN LISTS given_${keyword})
        if(NOT file MATCHES "^\\$<")
          get_filename_component(file "${file}" ABSOLUTE)
        endif()
        list(APPEND arguments "${file}")
      endforeach()
    endforeach()
  elseif(kinds STREQUAL "BASELINE_COMMAND;CANDIDATE_COMMAND")
    _benchjudge_shell_command(baseline ${given_BASELINE_COMMAND})
    _benchjudge_shell_command(candidate ${given_CANDIDATE_COMMAND})
    set(arguments run --baseline "${baseline}" --candidate "${candidate}")
  else()
    message(FATAL_ERROR "benchjudge_add_comparison(${name}) needs either BASELINE and CANDIDATE, "
                        "or BASELINE_COMMAND and CANDIDATE_COMMAND")
  endif()

  _benchjudge_command(program "${name}")
  add_test(NAME "${name}" COMMAND "${program}" ${arguments} ${given_OPTIONS})
  set_tests_properties("${name}" PROPERTIES LABELS benchjudge)
  if(DEFINED given_BASELINE_COMMAND)
    set_tests_properties("${name}" PROPERTIES RUN_SERIAL TRUE)
  endif()
endfunction()

# The command of the library's own version. One on PATH may be any, so it has to be named.
function(_benchjudge_command result name)
  get_property(sources GLOBAL PROPERTY BENCHJUDGE_SOURCE_DIR)
  if(BENCHJUDGE_EXECUTABLE AND NOT TARGET benchjudge::cli)
    get_property(version GLOBAL PROPERTY BENCHJUDGE_VERSION)
    execute_process(COMMAND "${BENCHJUDGE_EXECUTABLE}" --version OUTPUT_VARIABLE printed ERROR_QUIET)
    string(REGEX MATCH "[0-9]+[.][0-9]+[.][0-9]+" found "${printed}")
    if(NOT found STREQUAL version)
      message(FATAL_ERROR "benchjudge_add_comparison(${name}): BENCHJUDGE_EXECUTABLE "
                          "(${BENCHJUDGE_EXECUTABLE}) is not benchjudge ${version}, the version of "
                          "the library. Name that one, or remove the setting with -U.")
    endif()
    set(${result} "${BENCHJUDGE_EXECUTABLE}" PARENT_SCOPE)
    return()
  endif()
  if(NOT TARGET benchjudge::cli AND sources AND TARGET benchjudge::compiled)
    add_subdirectory("${sources}/cli" "${benchjudge_BINARY_DIR}/cli")
  elseif(NOT TARGET benchjudge::cli)
    message(FATAL_ERROR "benchjudge_add_comparison(${name}) needs the benchjudge command: install "
                        "it with the library, or set BENCHJUDGE_EXECUTABLE to its path")
  endif()
  set(${result} "$<TARGET_FILE:benchjudge::cli>" PARENT_SCOPE)
endfunction()

# `benchjudge run` takes shell commands, so each word is quoted for the shell.
function(_benchjudge_shell_command result program)
  if(TARGET "${program}")
    set(program "$<TARGET_FILE:${program}>")
  endif()
  set(words "")
  foreach(word IN ITEMS "${program}" ${ARGN})
    if(NOT word STREQUAL "{output}")
      string(REPLACE "'" "'\\''" word "${word}")
      set(word "'${word}'")
    endif()
    string(APPEND words " ${word}")
  endforeach()
  string(STRIP "${words}" words)
  set(${result} "${words}" PARENT_SCOPE)
endfunction()
