if(NOT UNIX OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(consumers plain fetch_content fetch_comparison compiled_fmt meson_subproject meson_installed)
if(BENCHJUDGE_INSTALL AND TARGET benchjudge_cli)
  list(APPEND consumers find_package compiled pkg_config collect_only archive)
endif()
foreach(consumer IN LISTS consumers)
  add_test(NAME consumer_${consumer}
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check" ${consumer} "${PROJECT_BINARY_DIR}")
  set_tests_properties(consumer_${consumer} PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}")
endforeach()

benchjudge_add_program_test(consumer_downloads downloads_test)
