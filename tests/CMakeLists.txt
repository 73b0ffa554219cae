find_package(Catch2 REQUIRED)

# Catch2 3 ships its own main; for version 2 we compile one, once.
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  add_library(pairwarp_catch INTERFACE)
  target_link_libraries(pairwarp_catch INTERFACE Catch2::Catch2WithMain)
else()
  add_library(pairwarp_catch STATIC support/catch_main.cpp)
  target_compile_options(pairwarp_catch PRIVATE -O0 -fno-sanitize=all) # both save compile time
  target_link_libraries(pairwarp_catch PUBLIC Catch2::Catch2)
endif()
target_include_directories(pairwarp_catch INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")

add_subdirectory(support)
if(TARGET pairwarp_reference)
  add_subdirectory(reference)
  add_subdirectory(kernels)
elseif(NOT CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "The tests compare with GMP: install it (libgmp-dev on Debian)")
endif()
add_subdirectory(host)
add_subdirectory(devices)

if(PAIRWARP_CUDA)
  add_subdirectory(emulator)
endif()

add_subdirectory(c)
add_subdirectory(install)
