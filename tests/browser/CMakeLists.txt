# The reports, as other programs read them: a browser, GitHub's Markdown renderer, real parsers.
# A test whose tools are missing is listed as disabled.

add_executable(write_reports write_reports.cpp)
target_link_libraries(write_reports PRIVATE benchjudge::compiled benchjudge_warnings)
target_compile_options(write_reports PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
add_test(NAME report_samples COMMAND write_reports "${CMAKE_CURRENT_BINARY_DIR}")
set_tests_properties(report_samples PROPERTIES FIXTURES_SETUP report_samples)

# The first Python on the PATH may not be the one that the system's packages serve.
find_program(BENCHJUDGE_ANY_PYTHON python3)
foreach(python "${BENCHJUDGE_ANY_PYTHON}" /usr/bin/python3)
  execute_process(COMMAND "${python}" -c "import selenium" RESULT_VARIABLE failed ERROR_QUIET)
  if(NOT failed AND NOT selenium_python)
    set(selenium_python "${python}")
  endif()
endforeach()
find_program(BENCHJUDGE_CHROMIUM chromium)
find_program(BENCHJUDGE_CHROMEDRIVER chromedriver)
find_program(BENCHJUDGE_CMARK_GFM cmark-gfm)

function(disable_unless name needs)
  foreach(tool IN LISTS ARGN)
    if(NOT ${tool})
      message(STATUS "benchjudge: the test ${name} is disabled; it needs ${needs}")
      set_tests_properties(${name} PROPERTIES DISABLED TRUE)
      return()
    endif()
  endforeach()
endfunction()

add_test(NAME report_parsers COMMAND "${BENCHJUDGE_ANY_PYTHON}" -B -m unittest parsers_test)
add_test(NAME report_page COMMAND "${selenium_python}" -B -m unittest page_test plots_test
                                  flames_test)
set_tests_properties(report_parsers report_page PROPERTIES
  FIXTURES_REQUIRED report_samples WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" TIMEOUT 300
  ENVIRONMENT "BENCHJUDGE_REPORTS=${CMAKE_CURRENT_BINARY_DIR}")
disable_unless(report_parsers "python3 and cmark-gfm" BENCHJUDGE_ANY_PYTHON BENCHJUDGE_CMARK_GFM)
disable_unless(report_page "chromium, chromedriver and selenium"
               selenium_python BENCHJUDGE_CHROMIUM BENCHJUDGE_CHROMEDRIVER)

if(TARGET benchjudge::cli)
  add_test(NAME trend_page COMMAND "${selenium_python}" -B -m unittest trend_test)
  set_tests_properties(trend_page PROPERTIES
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" TIMEOUT 600 ENVIRONMENT
    "BENCHJUDGE=$<TARGET_FILE:benchjudge::cli>;BENCHJUDGE_REPORTS=${CMAKE_CURRENT_BINARY_DIR}/trend")
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/trend")
  disable_unless(trend_page "chromium, chromedriver and selenium"
                 selenium_python BENCHJUDGE_CHROMIUM BENCHJUDGE_CHROMEDRIVER)

  add_test(NAME cmake_comparison
           COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:benchjudge::cli>"
                   "-DVERSION=${PROJECT_VERSION}"
                   "-DMODULE=${PROJECT_SOURCE_DIR}/cmake/BenchjudgeCompare.cmake"
                   "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/a project"
                   -P "${CMAKE_CURRENT_SOURCE_DIR}/comparison_test.cmake")
endif()
