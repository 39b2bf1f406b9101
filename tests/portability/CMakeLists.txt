find_package(Python3 3.10 COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME layering COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/layering.py")
endif()

if(MSVC)
  return()
endif()

# Globbed here too, so that a new header configures the build again.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/*.hpp")
set(OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/every_header.hpp")
include(EveryHeader.cmake)
add_executable(link_tests link_main.cpp link_other.cpp)
target_include_directories(link_tests PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(link_tests PRIVATE benchjudge::benchjudge benchjudge_warnings)
target_compile_options(link_tests PRIVATE -O1 -ffast-math -fno-exceptions)
add_test(NAME link COMMAND link_tests)

# Where Boost and fmt are, if the compiler does not know. Ours must not become system headers.
string(REGEX REPLACE "[^A-Za-z0-9/]" "." ours "${PROJECT_SOURCE_DIR}")
set(directories "$<TARGET_PROPERTY:link_tests,INCLUDE_DIRECTORIES>")
set(theirs "$<FILTER:${directories},EXCLUDE,^(/usr|${ours})/include$>")
add_test(NAME headers_alone COMMAND_EXPAND_LISTS
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/compile-each-header" "${CMAKE_CXX_COMPILER}"
                 -std=c++${CMAKE_CXX_STANDARD} -ffast-math -fno-exceptions
                 "-isystem$<JOIN:${theirs},;-isystem>")
set_tests_properties(headers_alone PROPERTIES PROCESSORS 2)
