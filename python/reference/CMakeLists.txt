pairwarp_add_module(_reference module.cpp)
target_link_libraries(_reference PRIVATE pairwarp_reference)
# This is glue, and optimising it would double the time that it takes to compile.
target_compile_options(_reference PRIVATE -O0)
