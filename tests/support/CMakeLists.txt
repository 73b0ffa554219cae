find_package(nlohmann_json 3 REQUIRED)

# What the suites in kernels/ and host/ share. They see the host's private headers.
add_library(pairwarp_test_support STATIC records.cpp tested_device.cpp)
target_include_directories(pairwarp_test_support PUBLIC "${PROJECT_SOURCE_DIR}/host"
  "${PROJECT_SOURCE_DIR}/host/include" "${PAIRWARP_KERNELS}")
target_compile_definitions(pairwarp_test_support PRIVATE SKIP_STATUS=77)
target_compile_options(pairwarp_test_support PUBLIC -O0)
target_link_libraries(pairwarp_test_support
  PUBLIC pairwarp_catch PRIVATE nlohmann_json::nlohmann_json)

# Adds the test `name`, which runs `program` on `device`. The remaining arguments are Catch2's.
function(pairwarp_test_on name program device)
  add_test(NAME ${name} COMMAND ${program} ${ARGN})
  set_tests_properties(${name} PROPERTIES
    SKIP_RETURN_CODE 77
    ENVIRONMENT "PAIRWARP_TEST_DEVICE=${device};PAIRWARP_EMULATOR_MULTIPROCESSORS=1"
    ENVIRONMENT_MODIFICATION "LD_LIBRARY_PATH=path_list_prepend:${PROJECT_BINARY_DIR}/emulator")
endfunction()

# Adds the tests <name>.<backend>. `program` is linked with the library that we ship, and
# <program>_checked with the one that asserts every bound and models AVX-512.
function(pairwarp_test_everywhere name program)
  set(paths ${PAIRWARP_TARGETS})
  list(REMOVE_ITEM paths ${PAIRWARP_GPU_TARGETS})
  foreach(path IN LISTS paths)
    pairwarp_test_on(${name}.${path} ${program} cpu:${path} ${ARGN})
  endforeach()
  pairwarp_test_on(${name}.cuda ${program} cuda ${ARGN})
  pairwarp_test_on(${name}.ifma_model ${program}_checked cpu:ifma ${ARGN})
  pairwarp_test_on(${name}.avx512_model ${program}_checked cpu:avx512 ${ARGN})
  pairwarp_test_on(${name}.portable_checked ${program}_checked cpu:portable ${ARGN})
endfunction()
