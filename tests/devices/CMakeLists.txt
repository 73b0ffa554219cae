# Checks that need a tool of their own: Khronos's headers, Oclgrind, and ThreadSanitizer.

# Stands in for a test whose tool is absent: a visible skip, and in CI a failure.
function(cannot_test name reason)
  add_test(NAME ${name} COMMAND sh -c "echo \"$0\"; test \"$CI\" = true || exit 77; exit 1" "${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

find_path(PAIRWARP_OPENCL_HEADERS CL/cl.h)
if(PAIRWARP_OPENCL_HEADERS)
  add_executable(opencl_api_test opencl_api_test.cpp)
  target_include_directories(opencl_api_test PRIVATE "${PROJECT_SOURCE_DIR}/host")
  target_include_directories(opencl_api_test SYSTEM PRIVATE "${PAIRWARP_OPENCL_HEADERS}")
  add_test(NAME opencl_api COMMAND opencl_api_test)
else()
  cannot_test(opencl_api "CL/cl.h was not found: install opencl-c-headers")
endif()

add_executable(oclgrind_test oclgrind_test.cpp)
target_link_libraries(oclgrind_test PRIVATE pairwarp_test_support pairwarp)
find_library(PAIRWARP_OCLGRIND oclgrind-rt-icd PATH_SUFFIXES oclgrind)
if(PAIRWARP_OCLGRIND)
  # We open the loader ourselves, so Oclgrind must be its driver: `oclgrind COMMAND` cannot work.
  set(settings "OCL_ICD_VENDORS=${PAIRWARP_OCLGRIND}" XDG_CACHE_HOME=/dev/null
    OCLGRIND_CHECK_API=1 OCLGRIND_DATA_RACES=1 OCLGRIND_UNINITIALIZED=1
    "OCLGRIND_LOG=${CMAKE_CURRENT_BINARY_DIR}/oclgrind.log")
  add_test(NAME oclgrind COMMAND oclgrind_test)
  set_tests_properties(oclgrind PROPERTIES ENVIRONMENT "${settings}")
else()
  cannot_test(oclgrind "Oclgrind was not found: install oclgrind")
endif()

add_executable(threads_test threads_test.cpp)
target_link_libraries(threads_test PRIVATE pipeline_batches pairwarp)
pairwarp_test_on(threads.cpu threads_test cpu)
if(PAIRWARP_CUDA)
  pairwarp_test_on(threads.cuda threads_test cuda)
endif()
