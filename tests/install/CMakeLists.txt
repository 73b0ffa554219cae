enable_language(C)

add_test(NAME installed_package COMMAND "${CMAKE_COMMAND}"
  "-DBUILD=${PROJECT_BINARY_DIR}" "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch"
  "-DGENERATOR=${CMAKE_GENERATOR}"
  "-DC_COMPILER=${CMAKE_C_COMPILER}" "-DCXX_COMPILER=${CMAKE_CXX_COMPILER}"
  -P "${CMAKE_CURRENT_SOURCE_DIR}/check.cmake")

# Never built: this gives clang-tidy a command for each example.
add_library(examples_for_lint OBJECT EXCLUDE_FROM_ALL examples/verify.c examples/verify.cpp)
target_link_libraries(examples_for_lint PRIVATE pairwarp)
