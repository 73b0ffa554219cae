# A project of its own that uses the installed package, in the language that -DLANGUAGE names.
cmake_minimum_required(VERSION 3.22)
project(example LANGUAGES ${LANGUAGE})

set(LIBRARY pairwarp::pairwarp CACHE STRING "Or pairwarp::c, the shared library, for C")
find_package(pairwarp 0.1 REQUIRED)

if(LANGUAGE STREQUAL "C")
  add_executable(example verify.c)
  set_target_properties(example PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
else()
  add_executable(example verify.cpp)
endif()
target_compile_options(example PRIVATE -Wall -Wextra -pedantic -Werror)
target_link_libraries(example PRIVATE ${LIBRARY})
