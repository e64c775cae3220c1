cmake_minimum_required(VERSION 3.18)
project(smalln LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
if(MSVC)
  message(FATAL_ERROR "smalln's kernels need GCC or Clang. On Windows, use MinGW-w64 or a wheel.")
endif()
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(Threads REQUIRED)

set(KERNELS ${CMAKE_SOURCE_DIR}/src/smalln/kernels)
set(DIGESTS "")

# add_kernel(<package> <module> <floating-point contraction> <headers it uses>...)
function(add_kernel package module contraction)
  set(source ${KERNELS}/${package}/${module}.pyx)
  set(headers team.h team.pxd ${ARGN})
  list(TRANSFORM headers PREPEND ${KERNELS}/native/)
  add_custom_command(
    OUTPUT ${module}.cpp
    COMMAND Python::Interpreter -m cython --cplus -3 -I ${CMAKE_SOURCE_DIR}/src
            -X boundscheck=False,wraparound=False,cdivision=True,initializedcheck=False
            ${source} -o ${module}.cpp
    DEPENDS ${source} ${headers})
  python_add_library(${module} MODULE WITH_SOABI ${module}.cpp)
  target_include_directories(${module} PRIVATE ${KERNELS}/native)
  target_compile_options(${module} PRIVATE -O3 -ffp-contract=${contraction} -Wno-psabi)
  target_link_libraries(${module} PRIVATE Threads::Threads)
  if(MINGW)
    # The wheel then needs none of the compiler's own libraries. GCC cannot align the stack for wide
    # vectors on Windows, so the assembler is told not to rely on that.
    target_link_options(${module} PRIVATE -static)
    target_compile_definitions(${module} PRIVATE MS_WIN64 _USE_MATH_DEFINES)
    target_compile_options(${module} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
  endif()
  install(TARGETS ${module} DESTINATION smalln/kernels/${package})

  # The pipeline fingerprints what was compiled, which may not be what is on disk now.
  set(hashes ${contraction})
  foreach(file ${source} ${headers})
    file(SHA256 ${file} hash)
    string(APPEND hashes ${hash})
  endforeach()
  string(SHA256 digest ${hashes})
  set(DIGESTS "${DIGESTS}    \"smalln.kernels.${package}.${module}\": \"${digest}\",\n" PARENT_SCOPE)
endfunction()

add_kernel(linear _boxes off simd.h box_split.h)
add_kernel(linear _cones off simd.h buffers.h rays.h cones.h cone_search.h)
add_kernel(linear _modular off modular.h)
add_kernel(trees _search off simd.h buffers.h stumps.h tree_nodes.h tree_gaps.h tree_search.h)
add_kernel(trees _labelings off label_set.h label_union.h)
add_kernel(trees _sampling off)
add_kernel(cone _walk off)
# Fused multiply-add is safe here: the tie tolerances are far wider than its effect.
add_kernel(distances _tables fast simd.h screen.h distances.h)
# This one takes the place of LAPACK, whose last bits depend on the processor as well.
add_kernel(ridges _solve fast simd.h ridges.h)
add_kernel(logistic _newton fast simd.h logistic.h)
add_kernel(logistic _lasso off)

file(WRITE ${CMAKE_BINARY_DIR}/_build.py "DIGESTS = {\n${DIGESTS}}\n")
install(FILES ${CMAKE_BINARY_DIR}/_build.py DESTINATION smalln/kernels)

# A wheel carries the workflow, and the commit that it was built from.
if(NOT SKBUILD_STATE STREQUAL "editable")
  install(FILES Snakefile config.yaml environment.yml DESTINATION smalln/_workflow)
  install(DIRECTORY examples workflow DESTINATION smalln/_workflow PATTERN __pycache__ EXCLUDE)
  execute_process(COMMAND git --git-dir=.git rev-parse HEAD WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}
                  OUTPUT_VARIABLE commit RESULT_VARIABLE failed ERROR_QUIET)
  if(NOT failed)
    # uv leaves a file called .ok in its own clones.
    execute_process(COMMAND git status --porcelain -- :!.ok WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}
                    OUTPUT_VARIABLE changes)
    if(changes)
      file(WRITE ${CMAKE_BINARY_DIR}/origin.txt "${commit}changed\n")
    else()
      file(WRITE ${CMAKE_BINARY_DIR}/origin.txt "${commit}clean\n")
    endif()
    install(FILES ${CMAKE_BINARY_DIR}/origin.txt DESTINATION smalln/_workflow)
  endif()
endif()
