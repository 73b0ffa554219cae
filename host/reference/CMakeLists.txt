# The reference library. It is optional: whatever needs it tests for the target.
find_path(GMPXX_INCLUDE_DIR gmpxx.h)
find_library(GMP_LIBRARY gmp)
find_library(GMPXX_LIBRARY gmpxx)
if(NOT (GMPXX_INCLUDE_DIR AND GMP_LIBRARY AND GMPXX_LIBRARY))
  message(STATUS "GMP was not found: pairwarp.reference will not be built")
  return()
endif()

add_library(pairwarp_reference STATIC
  counters.cpp
  curve.cpp
  elliptic.cpp
  engine_curve.cpp
  engine_declarations.cpp
  field.cpp
  integer.cpp
  miller.cpp
  polynomial.cpp
)
target_include_directories(pairwarp_reference PUBLIC "${PROJECT_SOURCE_DIR}/host")
target_include_directories(pairwarp_reference SYSTEM PUBLIC "${GMPXX_INCLUDE_DIR}")
target_link_libraries(pairwarp_reference PUBLIC "${GMPXX_LIBRARY}" "${GMP_LIBRARY}" Threads::Threads)
