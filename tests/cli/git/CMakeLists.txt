# `run --against`, `bisect` and the CI scripts, on repositories that the tests make.
foreach(part against trees own_code layouts cache bisect ci harness_trees)
  benchjudge_add_program_test(command_${part} ${part}_test)
endforeach()

# Some of these programs are declared in a later directory.
if(TEST command_harness_trees)
  foreach(program odd_benchmarks odd_catch2 recorded_benchmarks)
    set_property(TEST command_harness_trees APPEND PROPERTY ENVIRONMENT
                 "$<$<TARGET_EXISTS:${program}>:${program}=$<TARGET_FILE:${program}>>")
  endforeach()
endif()
