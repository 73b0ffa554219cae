function(compile_sample fatbin)
  add_custom_command(OUTPUT ${fatbin}
    COMMAND "${PAIRWARP_NVCC}" -fatbin -ccbin "${CMAKE_CXX_COMPILER}" ${ARGN}
            "${CMAKE_CURRENT_SOURCE_DIR}/sample.cu" -o ${fatbin}
    DEPENDS sample.cu sample.hpp VERBATIM)
endfunction()
compile_sample(sample.fatbin --no-compress
  -gencode=arch=compute_75,code=compute_75 -gencode=arch=compute_80,code=sm_80)
compile_sample(compressed.fatbin -gencode=arch=compute_75,code=compute_75)

add_executable(emulator_tests
  arithmetic_test.cpp compiled_test.cpp control_flow_test.cpp control_test.cpp driver_test.cpp
  random_program_test.cpp strictness_test.cpp gpu.cpp sample.fatbin compressed.fatbin)
target_compile_options(emulator_tests PRIVATE -O0)
target_compile_definitions(emulator_tests PRIVATE FATBIN_DIRECTORY="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(emulator_tests PRIVATE pairwarp_emulator pairwarp_catch Threads::Threads)
# RPATH, unlike RUNPATH, comes before an LD_LIBRARY_PATH that leads to a real driver.
target_link_options(emulator_tests PRIVATE LINKER:--disable-new-dtags)

add_test(NAME emulator COMMAND emulator_tests)
add_test(NAME emulator_portable COMMAND emulator_tests)
set_tests_properties(emulator_portable PROPERTIES ENVIRONMENT PAIRWARP_EMULATOR_PORTABLE=1)
