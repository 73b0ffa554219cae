# The Python package. A wheel is the target pairwarp_python, installed as the component "python".
# A plain CMake build can be imported too, with <build>/python/package on PYTHONPATH.

execute_process(COMMAND "${Python_EXECUTABLE}" -m pybind11 --cmakedir
  OUTPUT_VARIABLE packaged_pybind11 OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(pybind11 2.12 CONFIG REQUIRED HINTS "${packaged_pybind11}")

add_custom_target(pairwarp_python)

# Builds the extension module `name` of the package in <build>/python/<folder>, as `target`. The
# remaining arguments are its sources.
function(pairwarp_link_module target name folder)
  pybind11_add_module(${target} NO_EXTRAS ${ARGN})
  set(package "${PROJECT_BINARY_DIR}/python/${folder}/pairwarp")
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY "${package}")
  file(MAKE_DIRECTORY "${package}")
  file(GLOB entries CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/python/pairwarp/*")
  list(FILTER entries EXCLUDE REGEX "(/__pycache__|\\.so)$") # a stray module must not replace ours
  foreach(entry IN LISTS entries)
    cmake_path(GET entry FILENAME entry_name)
    file(CREATE_LINK "${entry}" "${package}/${entry_name}" SYMBOLIC RESULT unsupported_here)
  endforeach()
endfunction()

# Adds the extension module pairwarp.<name>, with the given sources, to the package that we ship.
function(pairwarp_add_module name)
  pairwarp_link_module(${name} ${name} package ${ARGN})
  add_dependencies(pairwarp_python ${name})
  install(TARGETS ${name} LIBRARY DESTINATION pairwarp COMPONENT python EXCLUDE_FROM_ALL)
endfunction()

if(TARGET pairwarp)
  add_library(pairwarp_bindings OBJECT core/module.cpp core/proofs.cpp)
  target_include_directories(pairwarp_bindings PRIVATE "${PROJECT_SOURCE_DIR}/host/include")
  target_compile_definitions(pairwarp_bindings PRIVATE PAIRWARP_VERSION="${PROJECT_VERSION}")
  target_link_libraries(pairwarp_bindings PRIVATE pybind11::module)

  pairwarp_add_module(_core $<TARGET_OBJECTS:pairwarp_bindings>)
  target_link_libraries(_core PRIVATE pairwarp)
endif()

# For tests: the same package on the checked library, whose AVX-512 paths run on any CPU.
if(TARGET pairwarp_checked)
  pairwarp_link_module(_core_checked _core checked $<TARGET_OBJECTS:pairwarp_bindings>)
  target_link_libraries(_core_checked PRIVATE pairwarp_checked)
endif()

if(TARGET pairwarp_reference)
  add_subdirectory(reference)
endif()
