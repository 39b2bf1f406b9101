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

  if(TARGET benchjudge::cli)
    set(program "$<TARGET_FILE:benchjudge::cli>")
  else()
    find_program(BENCHJUDGE_EXECUTABLE benchjudge)
    if(NOT BENCHJUDGE_EXECUTABLE)
      message(FATAL_ERROR "benchjudge_add_comparison(${name}) needs the benchjudge command: "
                          "set BENCHJUDGE_BUILD_CLI=ON, or BENCHJUDGE_EXECUTABLE to its path")
    endif()
    set(program "${BENCHJUDGE_EXECUTABLE}")
  endif()

  add_test(NAME "${name}" COMMAND "${program}" ${arguments} ${given_OPTIONS})
  set_tests_properties("${name}" PROPERTIES LABELS benchjudge)
  if(DEFINED given_BASELINE_COMMAND)
    set_tests_properties("${name}" PROPERTIES RUN_SERIAL TRUE)
  endif()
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
