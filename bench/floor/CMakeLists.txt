# pairwarp_floor: `make floor` builds and runs it.
set(curves ${PAIRWARP_CURVES})
list(FILTER curves INCLUDE REGEX "^(bls12-381|bn254n?)$")
pairwarp_add_modules(counted NAME counted SOURCE thread/module.h CURVES ${curves} TARGETS ifma)
foreach(module IN LISTS counted)
  set_target_properties(${module} PROPERTIES EXCLUDE_FROM_ALL ON)
  target_compile_definitions(${module} PRIVATE
    PAIRWARP_IFMA_MODEL="${CMAKE_CURRENT_SOURCE_DIR}/counted_ifma.h")
endforeach()

add_executable(pairwarp_floor EXCLUDE_FROM_ALL floor.cpp)
pairwarp_add_catalog(pairwarp_floor FUNCTION counted_modules MODULES ${counted})
target_link_libraries(pairwarp_floor PRIVATE pairwarp)
