# The bindings are glue, and optimising them would double the time that they take to compile.
add_library(pairwarp_reference_bindings OBJECT module.cpp)
target_compile_options(pairwarp_reference_bindings PRIVATE -O0)
target_link_libraries(pairwarp_reference_bindings PRIVATE pairwarp_reference pybind11::module)

# The linker keeps the first copy of each inline function, so the optimised objects go first.
pairwarp_add_module(_reference
  $<TARGET_OBJECTS:pairwarp_reference> $<TARGET_OBJECTS:pairwarp_reference_bindings>)
target_link_libraries(_reference PRIVATE pairwarp_reference)
