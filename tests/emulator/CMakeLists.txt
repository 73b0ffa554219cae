# A stand-in libcuda.so.1 that interprets PTX; see docs/development/emulator.md.

# The loops over lanes. They are optimised and free of sanitizers in every build, or a pairing would
# take minutes; the emulator checks each of their accesses itself.
set(lane_sources
  machine/access.cpp machine/arithmetic.cpp machine/chains.cpp machine/collective.cpp
  machine/warp.cpp)
set_source_files_properties(${lane_sources} PROPERTIES
  COMPILE_OPTIONS "-O2;-ftree-vectorize;-fno-sanitize=all;-g0")

add_library(pairwarp_emulator SHARED
  ${lane_sources} machine/lanes.cpp machine/launch.cpp machine/memory.cpp
  ptx/builder.cpp ptx/decoder.cpp ptx/fatbin.cpp ptx/lexer.cpp ptx/link.cpp ptx/movement.cpp
  ptx/optimize.cpp ptx/order.cpp ptx/parser.cpp ptx/registers.cpp ptx/symbols.cpp ptx/syntax.cpp
  driver/api_context.cpp driver/api_device.cpp driver/api_error.cpp driver/api_event.cpp
  driver/api_launch.cpp driver/api_memory.cpp driver/api_module.cpp driver/api_stream.cpp
  driver/call.cpp driver/control.cpp driver/queue.cpp driver/settings.cpp driver/state.cpp)
set_target_properties(pairwarp_emulator PROPERTIES
  OUTPUT_NAME cuda SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/emulator")
target_include_directories(pairwarp_emulator PRIVATE .)
target_include_directories(pairwarp_emulator SYSTEM PUBLIC "${PAIRWARP_CUDA_INCLUDE_DIR}")
target_link_libraries(pairwarp_emulator PRIVATE Threads::Threads)
target_link_options(pairwarp_emulator PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map" "LINKER:-z,nodelete")

add_subdirectory(checks)
