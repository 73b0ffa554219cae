# The reference library. It is optional: whatever needs it tests for the target.
find_path(GMPXX_INCLUDE_DIR gmpxx.h)
find_library(GMP_LIBRARY gmp)
find_library(GMPXX_LIBRARY gmpxx)
if(NOT (GMPXX_INCLUDE_DIR AND GMP_LIBRARY AND GMPXX_LIBRARY))
  message(STATUS "GMP was not found: pairwarp.reference will not be built")
  return()
endif()

set(sources
  cocks_pinch.cpp complex_multiplication.cpp counters.cpp curve.cpp elliptic.cpp endomorphism.cpp
  engine_curve.cpp engine_declarations.cpp exponentiation.cpp family.cpp field.cpp
  final_exponentiation.cpp groups.cpp integer.cpp lattice.cpp miller.cpp ordinary_curve.cpp
  polynomial.cpp security.cpp shapes.cpp tower_curve.cpp value.cpp)
set(bn_sources
  bn/costs.cpp bn/curve.cpp bn/final_exponentiation.cpp bn/fp12.cpp bn/fp2.cpp bn/lines.cpp
  bn/optimal_ate.cpp bn/steps.cpp)
set(coprocessor_sources
  coprocessor/allocation.cpp coprocessor/assembler.cpp coprocessor/coprocessor.cpp
  coprocessor/datapath.cpp coprocessor/machine.cpp coprocessor/microcode.cpp
  coprocessor/scheduler.cpp coprocessor/tate.cpp)
add_library(pairwarp_reference STATIC ${sources} ${bn_sources} ${coprocessor_sources}
  supersingular/curve.cpp supersingular/declarations.cpp)
# Most of a file's time goes to its headers, so each group is compiled as one.
set_target_properties(pairwarp_reference PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ordinary)
set_source_files_properties(${bn_sources} PROPERTIES UNITY_GROUP bn)
set_source_files_properties(${coprocessor_sources} PROPERTIES UNITY_GROUP coprocessor)
target_include_directories(pairwarp_reference PUBLIC "${PROJECT_SOURCE_DIR}/host")
target_include_directories(pairwarp_reference SYSTEM PUBLIC "${GMPXX_INCLUDE_DIR}")
target_link_libraries(pairwarp_reference PUBLIC "${GMPXX_LIBRARY}" "${GMP_LIBRARY}" Threads::Threads)
