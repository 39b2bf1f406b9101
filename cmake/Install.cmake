include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_directory "${CMAKE_INSTALL_DATADIR}/cmake/benchjudge")
set(pkgconfig_directory "${CMAKE_INSTALL_DATADIR}/pkgconfig")

install(DIRECTORY include/benchjudge TYPE INCLUDE)
install(DIRECTORY src DESTINATION "${package_directory}")
install(FILES LICENSE TYPE DOC)

set_target_properties(benchjudge_collect PROPERTIES EXPORT_NAME collect)
set_target_properties(benchjudge_library PROPERTIES EXPORT_NAME benchjudge)
install(TARGETS benchjudge_collect benchjudge_library EXPORT benchjudgeTargets
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT benchjudgeTargets NAMESPACE benchjudge:: DESTINATION "${package_directory}")

if(TARGET benchjudge_cli)
  set_target_properties(benchjudge_cli PROPERTIES EXPORT_NAME cli)
  install(TARGETS benchjudge_cli EXPORT benchjudgeCliTargets)
  install(EXPORT benchjudgeCliTargets NAMESPACE benchjudge:: DESTINATION "${package_directory}")
endif()

# What the manual shows keeps working, so any later version will do.
write_basic_package_version_file("${PROJECT_BINARY_DIR}/package/benchjudgeConfigVersion.cmake"
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/benchjudgeConfig.cmake cmake/BenchjudgeDependencies.cmake
              cmake/BenchjudgeCompare.cmake cmake/BenchjudgeCompiled.cmake
              "${PROJECT_BINARY_DIR}/package/benchjudgeConfigVersion.cmake"
        DESTINATION "${package_directory}")

# The path is relative to the .pc file, so that the installed prefix can be moved.
file(RELATIVE_PATH pkgconfig_to_include "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/benchjudge.pc.in "${PROJECT_BINARY_DIR}/package/benchjudge.pc" @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/package/benchjudge.pc" DESTINATION "${pkgconfig_directory}")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endif()
