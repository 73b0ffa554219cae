add_executable(c_interface_tests groups_test.cpp handles_test.cpp interface_test.cpp)
target_link_libraries(c_interface_tests PRIVATE pairwarp pairwarp_catch)
add_test(NAME c_interface COMMAND c_interface_tests)

# This folder has no OpenCL driver, so none is loaded into a sanitized program.
add_test(NAME c_interface.devices COMMAND c_interface_tests [drivers])
set_tests_properties(c_interface.devices PROPERTIES
  ENVIRONMENT "OCL_ICD_VENDORS=${CMAKE_CURRENT_SOURCE_DIR}")
