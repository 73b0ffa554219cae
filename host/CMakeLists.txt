add_library(pairwarp_host OBJECT
  api/column.cpp
  api/engine.cpp
  api/proofs.cpp
  api/result.cpp
  api/sample.cpp
  api/verifier.cpp
  backends/cache_file.cpp
  backends/cpu/cores.cpp
  backends/cpu/cpu.cpp
  backends/opencl/loader.cpp
  backends/opencl/opencl.cpp
  backends/opencl/programs.cpp
  backends/opencl/stream.cpp
  backends/registry.cpp
  pipelines/arrays.cpp
  pipelines/batch_check.cpp
  pipelines/blinded_rows.cpp
  pipelines/blinding.cpp
  pipelines/cells.cpp
  pipelines/combinations.cpp
  pipelines/cooperative.cpp
  pipelines/curve.cpp
  pipelines/encoding.cpp
  pipelines/evm.cpp
  pipelines/groth16.cpp
  pipelines/hashing.cpp
  pipelines/job.cpp
  pipelines/key_store.cpp
  pipelines/kzg.cpp
  pipelines/layout_table.cpp
  pipelines/layout_timing.cpp
  pipelines/pairings.cpp
  pipelines/point_jobs.cpp
  pipelines/points.cpp
  pipelines/pool.cpp
  pipelines/products.cpp
  pipelines/proof_rows.cpp
  pipelines/scheduler.cpp
  pipelines/segments.cpp
  pipelines/signatures.cpp
  pipelines/signed_chunk.cpp
  pipelines/signer.cpp
  pipelines/suite.cpp
  pipelines/verdicts.cpp
  pipelines/witness.cpp
  pipelines/workspace.cpp)
target_include_directories(pairwarp_host PRIVATE . include "${PAIRWARP_KERNELS}" "${PAIRWARP_GENERATED}")
add_dependencies(pairwarp_host pairwarp_generated)
set_source_files_properties(pipelines/layout_table.cpp PROPERTIES
  COMPILE_DEFINITIONS PAIRWARP_VERSION="${PROJECT_VERSION}")

if(PAIRWARP_CUDA)
  target_sources(pairwarp_host PRIVATE
    backends/cuda/context.cpp backends/cuda/cuda.cpp backends/cuda/driver.cpp backends/cuda/stream.cpp)
  target_include_directories(pairwarp_host SYSTEM PRIVATE "${PAIRWARP_CUDA_INCLUDE_DIR}")
  target_compile_definitions(pairwarp_host PRIVATE PAIRWARP_CUDA_PTX=${PAIRWARP_CUDA_PTX})
else()
  target_sources(pairwarp_host PRIVATE backends/cuda/absent.cpp)
endif()

# A static library of the host code and the given kernel modules.
function(pairwarp_add_library library)
  add_library(${library} STATIC $<TARGET_OBJECTS:pairwarp_host>)
  pairwarp_add_catalog(${library} FUNCTION product_modules MODULES ${ARGN})
  target_include_directories(${library} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
  target_compile_features(${library} PUBLIC cxx_std_20)
  target_link_libraries(${library} PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
endfunction()

pairwarp_add_modules(modules
  NAME thread SOURCE thread/module.h CURVES ${PAIRWARP_CURVES} TARGETS ${PAIRWARP_TARGETS})
foreach(layout IN ITEMS warp tile)
  pairwarp_add_modules(modules NAME ${layout} SOURCE cooperative/${layout}_module.h
    CURVES ${PAIRWARP_CURVES} TARGETS ${PAIRWARP_GPU_TARGETS})
endforeach()
pairwarp_add_library(pairwarp ${modules})

# For tests: the same library, but that cpu:ifma and cpu:portable assert every bound, and cpu:ifma
# runs on any CPU, through a model of its two instructions.
if(PAIRWARP_TESTS)
  list(FILTER modules EXCLUDE REGEX "_(ifma|portable)$")
  pairwarp_add_modules(modules CHECKED
    NAME thread SOURCE thread/module.h CURVES ${PAIRWARP_CURVES} TARGETS ifma portable)
  pairwarp_add_library(pairwarp_checked ${modules})
endif()
