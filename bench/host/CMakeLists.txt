# The program behind `make host-cost`.
add_executable(pairwarp_host_cost EXCLUDE_FROM_ALL h100.cpp host_cost.cpp hollow_stream.cpp)
target_include_directories(pairwarp_host_cost PRIVATE "${PROJECT_SOURCE_DIR}/host" "${PAIRWARP_KERNELS}")
target_link_libraries(pairwarp_host_cost PRIVATE pairwarp)
if(PAIRWARP_TESTS)
  set_target_properties(pairwarp_host_cost PROPERTIES EXCLUDE_FROM_ALL OFF)
endif()
