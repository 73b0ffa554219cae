# `cmake --install`: the two libraries, their headers, a CMake package and pkg-config files. They
# are the component "library", which a wheel leaves out.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# A program in another language must name the C++ runtime itself.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(REMOVE_DUPLICATES cxx_runtime)
foreach(library IN LISTS cxx_runtime)
  target_link_libraries(pairwarp INTERFACE $<$<LINK_LANGUAGE:C>:${library}>)
endforeach()

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/pairwarp")
set(staging "${PROJECT_BINARY_DIR}/package")
write_basic_package_version_file("${staging}/pairwarp-config-version.cmake"
  COMPATIBILITY SameMajorVersion)

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
  BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}" OUTPUT_VARIABLE library_to_headers)
set(system_libraries ${cxx_runtime} ${CMAKE_DL_LIBS} pthread)
list(JOIN system_libraries " -l" system_libraries)
configure_file(cmake/pairwarp.pc.in "${staging}/pairwarp.pc" @ONLY)
configure_file(cmake/pairwarp-c.pc.in "${staging}/pairwarp-c.pc" @ONLY)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS pairwarp EXPORT pairwarp-targets
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY host/include/pairwarp TYPE INCLUDE)
install(EXPORT pairwarp-targets NAMESPACE pairwarp:: DESTINATION "${package_folder}")
install(FILES cmake/pairwarp-config.cmake "${staging}/pairwarp-config-version.cmake"
  DESTINATION "${package_folder}")
install(FILES "${staging}/pairwarp.pc" "${staging}/pairwarp-c.pc"
  DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

# Optional, so that a build of the target pairwarp alone can be installed.
install(TARGETS pairwarp_c EXPORT pairwarp-c-targets OPTIONAL
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT pairwarp-c-targets NAMESPACE pairwarp:: DESTINATION "${package_folder}")
