add_library(pairwarp_c_interface OBJECT
  devices.cpp engine.cpp groups.cpp hashes.cpp key_set.cpp pairings.cpp proofs.cpp
  signatures.cpp verifier.cpp)
target_include_directories(pairwarp_c_interface PRIVATE ../include)
target_sources(pairwarp PRIVATE $<TARGET_OBJECTS:pairwarp_c_interface>)

# The shared library, which exports the C interface alone. Under the static one's name, it would
# take its place in every link with -lpairwarp, and those of C++ programs would fail.
add_library(pairwarp_c SHARED $<TARGET_OBJECTS:pairwarp_c_interface>)
target_link_libraries(pairwarp_c PRIVATE pairwarp)
set_target_properties(pairwarp_c PROPERTIES
  EXPORT_NAME c VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(APPLE)
  target_link_options(pairwarp_c PRIVATE "LINKER:-exported_symbol,_pairwarp_*")
else()
  set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  target_link_options(pairwarp_c PRIVATE
    "LINKER:--version-script=${exports}" "LINKER:--exclude-libs,ALL")
  set_target_properties(pairwarp_c PROPERTIES LINK_DEPENDS "${exports}")
endif()
