# Finds NVIDIA's compiler, and sets PAIRWARP_NVCC and PAIRWARP_CUDA_INCLUDE_DIR.
#
# In order: -DPAIRWARP_NVCC=..., the toolkit named by CUDAToolkit_ROOT, NVIDIA's Python packages,
# and PATH. CMake's own CUDA language is not used, because 3.25 fails on those packages.

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  option(PAIRWARP_CUDA "Build the CUDA backend" ON)
else()
  option(PAIRWARP_CUDA "Build the CUDA backend" OFF)
endif()
if(NOT PAIRWARP_CUDA)
  return()
endif()

execute_process(
  COMMAND "${Python_EXECUTABLE}" -c
          "import nvidia; print(';'.join(f'{p}/cu13' for p in nvidia.__path__), end='')"
  OUTPUT_VARIABLE packaged_toolkits ERROR_QUIET)
find_program(PAIRWARP_NVCC nvcc
  HINTS ${CUDAToolkit_ROOT} ENV CUDAToolkit_ROOT ${packaged_toolkits}
  PATHS ENV CUDA_HOME /usr/local/cuda
  PATH_SUFFIXES bin
  DOC "NVIDIA's CUDA compiler")
if(NOT PAIRWARP_NVCC)
  message(FATAL_ERROR "nvcc was not found. Install the build requirements in pyproject.toml, "
    "name a CUDA Toolkit with -DCUDAToolkit_ROOT=..., or pass -DPAIRWARP_CUDA=OFF.")
endif()

file(REAL_PATH "${PAIRWARP_NVCC}" nvcc_file)
cmake_path(GET nvcc_file PARENT_PATH toolkit_bin)
find_path(PAIRWARP_CUDA_INCLUDE_DIR cuda.h HINTS "${toolkit_bin}/../include" REQUIRED)
