# The program that `make arm-model` traces.
add_executable(pairwarp_traced_rows EXCLUDE_FROM_ALL traced_rows.cpp)
target_link_libraries(pairwarp_traced_rows PRIVATE pairwarp)
