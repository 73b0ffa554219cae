find_package(nlohmann_json 3 REQUIRED)

add_executable(reference_tests
  compression_test.cpp coprocessor_code_test.cpp coprocessor_machine_test.cpp engine_curve_test.cpp)
target_link_libraries(reference_tests PRIVATE
  pairwarp_reference pairwarp_catch nlohmann_json::nlohmann_json)
target_compile_definitions(reference_tests PRIVATE
  CURVE_VECTORS="${PROJECT_SOURCE_DIR}/tests/vectors/curves")
target_compile_options(reference_tests PRIVATE -O0)
add_test(NAME reference COMMAND reference_tests)
