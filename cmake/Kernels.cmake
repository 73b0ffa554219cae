# Compiles the kernels. A module is one source file built for one curve and one target; a catalog
# is the list of modules that a library carries.

file(GLOB declarations CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/kernels/curves/*.ini")
list(TRANSFORM declarations REPLACE ".*/(.*)\\.ini$" "\\1" OUTPUT_VARIABLE all_curves)
set(PAIRWARP_CURVES "" CACHE STRING "The curves to build; empty for all of them")
set(PAIRWARP_CUDA_PTX 75 CACHE STRING "The oldest card that the shipped PTX serves")
set(PAIRWARP_CUDA_SASS "80;90" CACHE STRING "The cards that get machine code")
set(PAIRWARP_CUDA_SASS_CURVES "bls12-381;bn254" CACHE STRING "The curves that get machine code")
set(PAIRWARP_CUDA_SASS_MORE "75;100;120" CACHE STRING "More such cards, for bls12-381 alone")
if(NOT PAIRWARP_CURVES)
  set(PAIRWARP_CURVES ${all_curves})
endif()

set(PAIRWARP_TARGETS portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(PAIRWARP_X86_PATHS "adx;avx2;avx512;ifma" CACHE STRING
    "The CPU paths to build besides the portable one")
  list(APPEND PAIRWARP_TARGETS ${PAIRWARP_X86_PATHS})
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  list(APPEND PAIRWARP_TARGETS arm64 neon)
endif()
set(PAIRWARP_GPU_TARGETS opencl)
if(PAIRWARP_CUDA)
  list(APPEND PAIRWARP_GPU_TARGETS cuda)
endif()
list(APPEND PAIRWARP_TARGETS ${PAIRWARP_GPU_TARGETS})

set(PAIRWARP_COOPERATIVE_LAYOUTS warp tile)

set(PAIRWARP_KERNELS "${PROJECT_SOURCE_DIR}/kernels")
set(PAIRWARP_GENERATED "${PROJECT_BINARY_DIR}/generated")

file(GLOB_RECURSE generator CONFIGURE_DEPENDS "${PAIRWARP_KERNELS}/generate/*.py")
set(curve_entries "")
foreach(curve IN LISTS PAIRWARP_CURVES)
  if(NOT curve IN_LIST all_curves)
    message(FATAL_ERROR "PAIRWARP_CURVES names ${curve}; the curves are ${all_curves}")
  endif()
  set(folder "${PAIRWARP_GENERATED}/${curve}")
  set(products curve.inc 32/constants.h 32/limbs_ptx.h 52/constants.h 64/constants.h 64/limbs_adx.h
    64/limbs_arm64.h 32/slot_programs.h narrow/constants.h)
  foreach(layout IN LISTS PAIRWARP_COOPERATIVE_LAYOUTS)
    list(APPEND products 32/${layout}_schedules.h 32/${layout}_lane_tables.bin)
  endforeach()
  list(TRANSFORM products PREPEND "${folder}/")
  add_custom_command(
    OUTPUT "${folder}/stamp"
    BYPRODUCTS ${products}
    COMMAND "${Python_EXECUTABLE}" -B -m generate ${curve} "${folder}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${folder}/stamp"
    DEPENDS ${generator} "${PAIRWARP_KERNELS}/curves/${curve}.ini"
    WORKING_DIRECTORY "${PAIRWARP_KERNELS}"
    COMMENT "Deriving the constants of ${curve}"
    VERBATIM)
  list(APPEND stamps "${folder}/stamp")
  string(APPEND curve_entries "#include \"${curve}/curve.inc\"\n")
endforeach()
add_custom_target(pairwarp_generated DEPENDS ${stamps})
file(CONFIGURE OUTPUT "${PAIRWARP_GENERATED}/curves.inc" CONTENT "${curve_entries}")

# A CPU path: the folder of its constants, the extension that it needs, its macro, and its flags.
macro(_pairwarp_cpu_path path limbs needs define)
  set(path_${path}_limbs ${limbs})
  set(path_${path}_needs ${needs})
  set(path_${path}_defines ${define})
  set(path_${path}_flags ${ARGN})
endmacro()
_pairwarp_cpu_path(portable 64 "" "")
_pairwarp_cpu_path(adx 64 adx -DTARGET_ADX -mbmi2 -madx -mgeneral-regs-only)
_pairwarp_cpu_path(arm64 64 "" -DTARGET_ARM64)
_pairwarp_cpu_path(neon narrow "" -DLANES=2)
# g++ would copy these paths' long elements by `rep movs`, which costs a pairing a tenth of its time.
set(narrow_flags -mno-vzeroupper $<$<CXX_COMPILER_ID:GNU>:-mstringop-strategy=vector_loop>)
_pairwarp_cpu_path(avx2 narrow avx2 -DLANES=4 -mavx2 ${narrow_flags})
_pairwarp_cpu_path(avx512 narrow avx512 -DLANES=8 -mavx512f ${narrow_flags})
_pairwarp_cpu_path(ifma 52 ifma -DLANES=8
  -mavx512f -mavx512dq -mavx512vl -mavx512bw -mavx512ifma -mno-vzeroupper)

function(_pairwarp_cpu_module library curve source target checked)
  set(limbs ${path_${target}_limbs})
  set(needs ${path_${target}_needs})
  # A vector register that copies limbs must wait until their stores have reached the cache.
  set(options -fno-tree-vectorize ${path_${target}_defines})
  # `make sanitize` has no build type. At its -O1, the fault sweeps would take twice as long.
  list(APPEND options $<$<CONFIG:None>:-O2>)
  if(checked AND NOT target STREQUAL "portable") # it then runs on any CPU
    set(needs "")
    list(APPEND options -Wno-psabi -DPAIRWARP_MODELLED
      "-DPAIRWARP_IFMA_MODEL=\"${PROJECT_SOURCE_DIR}/tests/support/ifma_model.h\"")
  else()
    list(APPEND options ${path_${target}_flags})
  endif()
  if(checked)
    list(APPEND options -DPAIRWARP_CHECKED)
  endif()

  add_library(${library} OBJECT "${PAIRWARP_KERNELS}/targets/cpu/module.cpp")
  target_compile_options(${library} PRIVATE ${options})
  target_compile_definitions(${library} PRIVATE MODULE_NAME=${library} MODULE_SOURCE="${source}")
  target_include_directories(${library} PRIVATE
    "${PAIRWARP_KERNELS}" "${PAIRWARP_GENERATED}/${curve}/${limbs}")
  set_target_properties(${library} PROPERTIES
    MODULE_DECLARATION "extern \"C\" const pairwarp::CpuKernel ${library}[];\n"
    MODULE_CONTENTS ".needs = \"${needs}\", .kernels = ${library}")
endfunction()

# Puts a file's bytes in `library`, from `symbol` up to <symbol>_end.
function(_pairwarp_embed library symbol file)
  set(wrapper "${PAIRWARP_GENERATED}/${symbol}.cpp")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/embed.cpp.in" "${wrapper}" @ONLY)
  set_source_files_properties("${wrapper}" PROPERTIES OBJECT_DEPENDS "${file}")
  target_sources(${library} PRIVATE "${wrapper}")
  set_property(TARGET ${library} APPEND_STRING PROPERTY MODULE_DECLARATION
    "extern \"C\" const unsigned char ${symbol}[], ${symbol}_end[];\n")
endfunction()

function(_pairwarp_gpu_module library image)
  add_library(${library} OBJECT "${image}")
  _pairwarp_embed(${library} ${library} "${image}")
  set_target_properties(${library} PROPERTIES
    CXX_COMPILER_LAUNCHER "" # a compiler cache cannot see that the image has changed
    MODULE_CONTENTS ".image = ${library}")
endfunction()

# A driver compiles OpenCL at run time, so the module is its source, with every include resolved.
function(_pairwarp_opencl_module library curve source name layout)
  set(text "${PAIRWARP_GENERATED}/${name}.cl")
  add_custom_command(
    OUTPUT "${text}"
    COMMAND "${CMAKE_CXX_COMPILER}" -E -P -x c -undef -nostdinc
            -I "${PAIRWARP_KERNELS}" -I "${PAIRWARP_GENERATED}/${curve}/32"
            -DMODULE_NAME=${name} "-DMODULE_SOURCE=<${source}>" -MD -MF "${text}.d" -MT "${text}"
            -o "${text}" "${PAIRWARP_KERNELS}/targets/opencl/module.cl"
    DEPFILE "${text}.d"
    COMMENT "Gathering ${name} for OpenCL"
    VERBATIM)
  _pairwarp_gpu_module(${library} "${text}")
  if(layout IN_LIST PAIRWARP_COOPERATIVE_LAYOUTS)
    set(tables ${library}_lane_tables)
    _pairwarp_embed(${library} ${tables} "${PAIRWARP_GENERATED}/${curve}/32/${layout}_lane_tables.bin")
    set_property(TARGET ${library} APPEND_STRING PROPERTY MODULE_CONTENTS
      ", .lane_tables = ${tables}, .lane_tables_end = ${tables}_end")
  endif()
endfunction()

function(_pairwarp_cuda_module library curve source name)
  set(wanted "")
  if(curve IN_LIST PAIRWARP_CUDA_SASS_CURVES)
    set(wanted ${PAIRWARP_CUDA_SASS})
    if(curve STREQUAL "bls12-381")
      list(APPEND wanted ${PAIRWARP_CUDA_SASS_MORE})
    endif()
  endif()
  set(codes compute_${PAIRWARP_CUDA_PTX})
  set(cards "")
  foreach(card IN LISTS wanted)
    if(card GREATER_EQUAL PAIRWARP_CUDA_PTX AND NOT card IN_LIST cards)
      string(APPEND codes ",sm_${card}")
      list(APPEND cards ${card})
    endif()
  endforeach()
  set(image "${PAIRWARP_GENERATED}/${name}.fatbin")
  add_custom_command(
    OUTPUT "${image}"
    COMMAND "${PAIRWARP_NVCC}" -fatbin --no-compress -std=c++17 -ccbin "${CMAKE_CXX_COMPILER}"
            -allow-unsupported-compiler -diag-suppress 177 # a curve may leave a function unused
            "-gencode=arch=compute_${PAIRWARP_CUDA_PTX},code=[${codes}]"
            -I "${PAIRWARP_KERNELS}" -I "${PAIRWARP_GENERATED}/${curve}/32"
            -DMODULE_NAME=${name} "-DMODULE_SOURCE=<${source}>" -MD -MF "${image}.d"
            -o "${image}" "${PAIRWARP_KERNELS}/targets/cuda/module.cu"
    DEPFILE "${image}.d"
    COMMENT "Compiling ${name} for CUDA"
    VERBATIM)
  _pairwarp_gpu_module(${library} "${image}")
  list(JOIN cards " " cards)
  set_property(TARGET ${library} APPEND_STRING PROPERTY MODULE_CONTENTS ", .cards = \"${cards}\"")
endfunction()

# Builds SOURCE for each of CURVES and TARGETS, as the modules <curve>_<NAME>, and appends their
# object libraries to the list `result`. CHECKED asserts every bound, and models a vector unit in C.
function(pairwarp_add_modules result)
  cmake_parse_arguments(PARSE_ARGV 1 arg "CHECKED" "NAME;SOURCE" "CURVES;TARGETS")
  foreach(curve IN LISTS arg_CURVES)
    foreach(target IN LISTS arg_TARGETS)
      string(MAKE_C_IDENTIFIER "${curve}_${arg_NAME}" name)
      set(library pairwarp_${name}_${target})
      if(arg_CHECKED)
        string(APPEND library _checked)
      endif()
      if(target STREQUAL "cuda")
        _pairwarp_cuda_module(${library} ${curve} "${arg_SOURCE}" ${name})
      elseif(target STREQUAL "opencl")
        _pairwarp_opencl_module(${library} ${curve} "${arg_SOURCE}" ${name} ${arg_NAME})
      else()
        _pairwarp_cpu_module(${library} ${curve} "${arg_SOURCE}" ${target} ${arg_CHECKED})
      endif()
      add_dependencies(${library} pairwarp_generated)
      set_target_properties(${library} PROPERTIES
        MODULE_KEY ".target = \"${target}\", .name = \"${name}\"")
      list(APPEND ${result} ${library})
    endforeach()
  endforeach()
  set(${result} ${${result}} PARENT_SCOPE)
endfunction()

# Puts MODULES into `library`, with a function `Catalog pairwarp::<FUNCTION>()` that lists them.
function(pairwarp_add_catalog library)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FUNCTION" "MODULES")
  set(declarations "")
  set(entries "")
  foreach(module IN LISTS arg_MODULES)
    get_target_property(declaration ${module} MODULE_DECLARATION)
    get_target_property(key ${module} MODULE_KEY)
    get_target_property(contents ${module} MODULE_CONTENTS)
    string(APPEND declarations "${declaration}")
    string(APPEND entries "        {${key}, ${contents}},\n")
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:${module}>)
  endforeach()
  set(source "${PAIRWARP_GENERATED}/${library}_${arg_FUNCTION}.cpp")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/catalog.cpp.in" "${source}" @ONLY)
  target_sources(${library} PRIVATE "${source}")
  target_include_directories(${library} PRIVATE "${PROJECT_SOURCE_DIR}/host" "${PAIRWARP_KERNELS}")
endfunction()
