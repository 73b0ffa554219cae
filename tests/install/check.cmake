# Installs the build in BUILD under SCRATCH, moves it, and runs the examples against it: in C and
# C++ through find_package, and in C with pkg-config's flags. scripts/bindings.sh tests the shared
# library.

function(run)
  execute_process(COMMAND ${ARGV} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(expect_verdicts program)
  execute_process(COMMAND "${program}" OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  if(NOT output STREQUAL "row 0: valid\nrow 1: invalid\n")
    message(FATAL_ERROR "${program} printed:\n${output}")
  endif()
endfunction()

set(examples "${CMAKE_CURRENT_LIST_DIR}/examples")
set(prefix "${SCRATCH}/moved")
file(REMOVE_RECURSE "${SCRATCH}")
run("${CMAKE_COMMAND}" --install "${BUILD}" --prefix "${SCRATCH}/installed")
file(RENAME "${SCRATCH}/installed" "${prefix}")

foreach(language C CXX)
  run("${CMAKE_COMMAND}" -S "${examples}" -B "${SCRATCH}/${language}" -G "${GENERATOR}"
    -DLANGUAGE=${language} "-DCMAKE_${language}_COMPILER=${${language}_COMPILER}"
    "-DCMAKE_PREFIX_PATH=${prefix}")
  run("${CMAKE_COMMAND}" --build "${SCRATCH}/${language}")
  expect_verdicts("${SCRATCH}/${language}/example")
endforeach()

file(GLOB_RECURSE description "${prefix}/*/pairwarp.pc")
execute_process(COMMAND pkg-config --cflags --libs "${description}"
  OUTPUT_VARIABLE flags COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(flags UNIX_COMMAND "${flags}")
run("${C_COMPILER}" "${examples}/verify.c" ${flags} -o "${SCRATCH}/example")
expect_verdicts("${SCRATCH}/example")
