# What find_package(pairwarp) reads. It defines the target pairwarp::pairwarp.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/pairwarp-targets.cmake")
