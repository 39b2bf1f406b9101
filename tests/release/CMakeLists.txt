if(TARGET benchjudge_cli)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  add_test(NAME released_files COMMAND Python3::Interpreter -B -m unittest saved_test
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(released_files PROPERTIES
                       ENVIRONMENT "BENCHJUDGE=$<TARGET_FILE:benchjudge_cli>")
endif()
