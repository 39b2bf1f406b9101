file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(benchjudge_example_${name} "${source}")
  # The README's race is built as the README says: header-only.
  target_link_libraries(benchjudge_example_${name} PRIVATE benchjudge_warnings
                        $<IF:$<STREQUAL:${name},first>,benchjudge::benchjudge,benchjudge::compiled>)
  set_target_properties(benchjudge_example_${name} PROPERTIES OUTPUT_NAME ${name})
endforeach()

benchjudge_list_subdirectories(directories)
foreach(directory IN LISTS directories)
  add_subdirectory(${directory})
endforeach()
