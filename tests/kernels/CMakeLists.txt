# Every layer of the kernels against GMP, on every backend.

# Both twists, both families, and every special form of beta and xi.
set(formula_curves "")
set(field_curves "")
foreach(curve IN LISTS PAIRWARP_CURVES)
  if(curve MATCHES "^(bls12-381|bls12-377|bn254)$")
    list(APPEND formula_curves ${curve})
  else()
    list(APPEND field_curves ${curve})
  endif()
endforeach()

# Appends the probes to the list `result`. The remaining arguments are pairwarp_add_modules'.
function(add_probes result)
  set(PAIRWARP_CUDA_SASS_CURVES "")
  add_compile_options(-O1)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}/probes")
  pairwarp_add_modules(${result} ${ARGN}
    NAME probe SOURCE "${folder}/formulas.h" CURVES ${formula_curves})
  pairwarp_add_modules(${result} ${ARGN}
    NAME probe SOURCE "${folder}/fields.h" CURVES ${field_curves})
  set(${result} ${${result}} PARENT_SCOPE)
endfunction()

# One build of the portable probes, the checked one, serves both programs.
set(unchecked_targets ${PAIRWARP_TARGETS})
list(REMOVE_ITEM unchecked_targets portable)
set(probes "")
add_probes(probes CHECKED TARGETS portable)
set(probes_checked ${probes})
add_probes(probes TARGETS ${unchecked_targets})
add_probes(probes_checked CHECKED TARGETS ifma avx512)

set(answers "${CMAKE_CURRENT_BINARY_DIR}/hashlib_answers.json")
add_custom_command(OUTPUT "${answers}"
  COMMAND "${Python_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/hashlib_answers.py" "${answers}"
  DEPENDS hashlib_answers.py VERBATIM)

add_library(kernel_cases OBJECT
  batch_test.cpp encoding_test.cpp field_test.cpp group_test.cpp map_test.cpp msm_test.cpp
  pairing_test.cpp sha256_test.cpp tower_test.cpp rig.cpp values.cpp "${answers}")
target_link_libraries(kernel_cases PUBLIC pairwarp_test_support pairwarp_reference)
list(JOIN formula_curves "\",\"" quoted_curves)
target_compile_definitions(kernel_cases PRIVATE
  FORMULA_CURVES="${quoted_curves}" HASHLIB_ANSWERS="${answers}"
  DECLARATIONS="${PAIRWARP_KERNELS}/curves")
if("bls12-377" IN_LIST PAIRWARP_CURVES)
  target_compile_definitions(kernel_cases PRIVATE HAS_BLS12_377)
endif()

foreach(variant IN ITEMS "" _checked)
  add_executable(kernel_tests${variant})
  pairwarp_add_catalog(kernel_tests${variant} FUNCTION probe_modules MODULES ${probes${variant}})
  target_link_libraries(kernel_tests${variant} PRIVATE kernel_cases pairwarp${variant})
endforeach()

pairwarp_test_everywhere(kernels kernel_tests)
pairwarp_test_everywhere(public_expansions kernel_tests [public-vectors])
