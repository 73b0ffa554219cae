# The host, through the public interface: on every backend, and on GPUs that fail.

add_library(pipeline_batches STATIC batch.cpp)
target_link_libraries(pipeline_batches PUBLIC pairwarp_test_support)
target_compile_definitions(pipeline_batches PRIVATE
  SIGNATURE_VECTORS="${PROJECT_SOURCE_DIR}/tests/vectors/signatures.json")

add_library(pipeline_cases OBJECT traps_test.cpp verify_test.cpp)
target_link_libraries(pipeline_cases PUBLIC pipeline_batches)
foreach(variant IN ITEMS "" _checked)
  add_executable(pipeline_tests${variant})
  target_link_libraries(pipeline_tests${variant} PRIVATE
    pipeline_cases pipeline_batches pairwarp_test_support pairwarp${variant})
endforeach()
pairwarp_test_everywhere(pipelines pipeline_tests)

add_executable(fake_gpu_tests
  cache_file_test.cpp equal_rows_test.cpp equations_test.cpp fake_gpu.cpp fake_gpu_test.cpp
  layout_timings_test.cpp lost_defences_test.cpp lost_launches.cpp proof_faults_test.cpp
  scheduling_test.cpp search_test.cpp shortcut_faults_test.cpp sum_faults_test.cpp)
target_link_libraries(fake_gpu_tests PRIVATE pipeline_batches pairwarp)
# These are the longest under a sanitizer, so they are two, and go first.
add_test(NAME fake_gpu COMMAND fake_gpu_tests ~[long])
add_test(NAME fake_gpu_long COMMAND fake_gpu_tests [long])
set_tests_properties(fake_gpu fake_gpu_long PROPERTIES COST 100)

if(PAIRWARP_CUDA)
  add_executable(driver_tests corruption_test.cpp driver_test.cpp memory_test.cpp slots_test.cpp)
  target_link_libraries(driver_tests PRIVATE pipeline_batches pairwarp pairwarp_emulator)
  pairwarp_test_on(driver_faults driver_tests cuda)
  pairwarp_test_on(corrupt_stores driver_tests cuda [corrupt-stores])
  pairwarp_test_on(old_driver driver_tests cuda [old-driver])
endif()
