cmake_minimum_required(VERSION 3.21)
project(consumer CXX)

include(FetchContent)
FetchContent_Declare(benchjudge GIT_REPOSITORY "${BENCHJUDGE_URL}" GIT_TAG main)
FetchContent_MakeAvailable(benchjudge)

add_executable(verdict ../dependencies.cpp)
target_link_libraries(verdict PRIVATE benchjudge::benchjudge)

if(WITH_COMPARISON)
  enable_testing()
  benchjudge_add_comparison(speed BASELINE ../old.txt CANDIDATE ../new.txt)
endif()
