# What find_package(pairwarp) reads. It defines the target pairwarp::pairwarp, and pairwarp::c if
# the shared library was installed.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/pairwarp-targets.cmake")

file(GLOB _pairwarp_shared "${CMAKE_CURRENT_LIST_DIR}/../../libpairwarp_c.*")
if(_pairwarp_shared)
  include("${CMAKE_CURRENT_LIST_DIR}/pairwarp-c-targets.cmake")
endif()
unset(_pairwarp_shared)
