add_library(pairwarp_host OBJECT
  api/column.cpp
  api/devices.cpp
  api/engine.cpp
  api/proofs.cpp
  api/result.cpp
  api/verifier.cpp
  backends/cache_file.cpp
  backends/cpu/cores.cpp
  backends/cpu/cpu.cpp
  backends/opencl/loader.cpp
  backends/opencl/opencl.cpp
  backends/opencl/programs.cpp
  backends/opencl/stream.cpp
  backends/process.cpp
  backends/registry.cpp
  batch/deferred_points.cpp
  batch/equations.cpp
  batch/summed_terms.cpp
  batch/point_table.cpp
  batch/randomized_rows.cpp
  batch/search.cpp
  batch/stored_points.cpp
  device/arena.cpp
  device/arrays.cpp
  device/curve.cpp
  device/layout_timings.cpp
  device/queue.cpp
  device/segments.cpp
  device/slots.cpp
  device/workspace.cpp
  operations/checks.cpp
  operations/groups.cpp
  operations/point_jobs.cpp
  operations/powers.cpp
  operations/product_chunk.cpp
  operations/products.cpp
  operations/sums.cpp
  protocols/bls/aggregation.cpp
  protocols/bls/key_store.cpp
  protocols/bls/lists.cpp
  protocols/bls/sample.cpp
  protocols/bls/signatures.cpp
  protocols/bls/suite.cpp
  protocols/evm/evm.cpp
  protocols/groth16/groth16.cpp
  protocols/groth16/key.cpp
  protocols/kzg/cells.cpp
  protocols/kzg/kzg.cpp
  scheduling/job.cpp
  scheduling/layout_trials.cpp
  scheduling/pool.cpp
  scheduling/results.cpp
  scheduling/scheduler.cpp
  scheduling/workers.cpp
  stages/byte_rows.cpp
  stages/cpu_oracle.cpp
  stages/encoding.cpp
  stages/equal_rows.cpp
  stages/hashing.cpp
  stages/msm/buckets.cpp
  stages/msm/public.cpp
  stages/msm/randomizers.cpp
  stages/msm/scalar_sums.cpp
  stages/msm/randomized.cpp
  stages/msm/split_scalars.cpp
  stages/pairings.cpp
  stages/points.cpp
  stages/polynomials.cpp
  stages/formats.cpp
  stages/subgroups.cpp
  stages/tile_slices.cpp)
target_include_directories(pairwarp_host PRIVATE . include "${PAIRWARP_KERNELS}" "${PAIRWARP_GENERATED}")
add_dependencies(pairwarp_host pairwarp_generated)
set_source_files_properties(device/layout_timings.cpp PROPERTIES
  COMPILE_DEFINITIONS PAIRWARP_VERSION="${PROJECT_VERSION}")

if(PAIRWARP_CUDA)
  target_sources(pairwarp_host PRIVATE
    backends/cuda/context.cpp backends/cuda/cuda.cpp backends/cuda/driver.cpp
    backends/cuda/stream.cpp backends/cuda/trace.cpp backends/cuda/tuning.cpp)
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
foreach(layout IN LISTS PAIRWARP_COOPERATIVE_LAYOUTS)
  pairwarp_add_modules(modules NAME ${layout} SOURCE cooperative/${layout}_module.h
    CURVES ${PAIRWARP_CURVES} TARGETS ${PAIRWARP_GPU_TARGETS})
endforeach()
pairwarp_add_modules(modules
  NAME shared SOURCE slots/module.h CURVES ${PAIRWARP_CURVES} TARGETS ${PAIRWARP_GPU_TARGETS})
pairwarp_add_library(pairwarp ${modules})

# For tests: the same library, but that one path of each kind of limb asserts every bound. The two
# that need AVX-512 then run on any CPU, through a model of their multipliers.
if(PAIRWARP_TESTS)
  list(FILTER modules EXCLUDE REGEX "_(ifma|avx512|portable)$")
  pairwarp_add_modules(modules CHECKED
    NAME thread SOURCE thread/module.h CURVES ${PAIRWARP_CURVES} TARGETS ifma avx512 portable)
  pairwarp_add_library(pairwarp_checked ${modules})
endif()
