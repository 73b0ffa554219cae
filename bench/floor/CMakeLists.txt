# The programs behind `make floor` and `make launch-plan`.
set(curves ${PAIRWARP_CURVES})
list(FILTER curves INCLUDE REGEX "^(bls12-381|bn254n?)$")
pairwarp_add_modules(counted NAME counted SOURCE thread/module.h CURVES ${curves} TARGETS ifma)
foreach(module IN LISTS counted)
  set_target_properties(${module} PROPERTIES EXCLUDE_FROM_ALL ON)
  target_compile_definitions(${module} PRIVATE
    PAIRWARP_MODELLED PAIRWARP_IFMA_MODEL="${CMAKE_CURRENT_SOURCE_DIR}/counted_ifma.h")
endforeach()

foreach(program IN ITEMS floor launch_plan)
  add_executable(pairwarp_${program} EXCLUDE_FROM_ALL ${program}.cpp)
  pairwarp_add_catalog(pairwarp_${program} FUNCTION counted_modules MODULES ${counted})
  target_link_libraries(pairwarp_${program} PRIVATE pairwarp)
endforeach()
target_sources(pairwarp_launch_plan PRIVATE ../host/h100.cpp)
