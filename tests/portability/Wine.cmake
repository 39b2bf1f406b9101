# A toolchain file: builds for Windows with mingw-w64, and runs the tests under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(CMAKE_DISABLE_FIND_PACKAGE_benchmark ON)

# Debian's own packages point at /usr/include, which would hide the cross compiler's C library.
set(headers "${CMAKE_BINARY_DIR}/dependencies")
file(MAKE_DIRECTORY "${headers}")
foreach(name boost fmt catch2 CLI toml++)
  file(CREATE_LINK /usr/include/${name} "${headers}/${name}" SYMBOLIC)
endforeach()
foreach(target Boost::headers fmt::fmt-header-only Catch2::Catch2 CLI11::CLI11
               tomlplusplus::tomlplusplus)
  if(NOT TARGET ${target})
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${target} INTERFACE "${headers}")
  endif()
endforeach()
