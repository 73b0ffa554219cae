# The modules <curve>_field_products. No library carries them: the scripts read their fat binaries.
pairwarp_add_modules(probes NAME field_products
  SOURCE "${CMAKE_CURRENT_SOURCE_DIR}/field_products.h" CURVES ${PAIRWARP_CURVES} TARGETS cuda)
set_target_properties(${probes} PROPERTIES EXCLUDE_FROM_ALL ON)

if(PAIRWARP_TESTS)
  add_custom_target(pairwarp_field_products ALL)
else()
  add_custom_target(pairwarp_field_products)
endif()
add_dependencies(pairwarp_field_products ${probes})
