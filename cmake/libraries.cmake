# qubic_library(NAME GLOB... [EXCEPT GLOB...] [HOT|WARM]). HOT marks the search's inner loops, and
# WARM the rest of training's arithmetic.
function(qubic_library name)
  cmake_parse_arguments(ARG "HOT;WARM" "" EXCEPT ${ARGN})
  file(GLOB files CONFIGURE_DEPENDS LIST_DIRECTORIES false ${ARG_UNPARSED_ARGUMENTS})
  list(FILTER files INCLUDE REGEX "/[^./][^/]*\\.(h|cpp)$")
  if(ARG_EXCEPT)
    file(GLOB excepted ${ARG_EXCEPT})
    list(REMOVE_ITEM files ${excepted})
  endif()
  add_library(${name} STATIC ${files})
  set_property(GLOBAL APPEND PROPERTY QUBIC_LIBRARIES ${name})
  if(ARG_HOT AND QUBIC_SANITIZE)
    # Checks that keep every small value in memory would make these loops a hundred times slower.
    # The bounds of arrays and of the heap are still checked.
    target_compile_options(${name} PRIVATE -O2 -fno-sanitize-address-use-after-scope
      -fno-sanitize=null,alignment,object-size,pointer-overflow,vptr
      $<$<CXX_COMPILER_ID:GNU>:--param=asan-use-after-return=0>)
    if(name MATCHES "core_network|learning_kernels")  # With UBSan, their kernels take minutes to compile.
      target_compile_options(${name} PRIVATE -fno-sanitize=undefined)
    endif()
    # Threads share nothing of these but the two searches' tables, so TSan would only slow the others.
    if(NOT name MATCHES "core_search|core_solver")
      target_compile_options(${name} PRIVATE -fno-sanitize=thread)
    endif()
  elseif(ARG_HOT)
    target_compile_options(${name} PRIVATE -O3 -fno-math-errno)
  elseif(ARG_WARM AND NOT QUBIC_SANITIZE)
    target_compile_options(${name} PRIVATE -O2 -ftree-vectorize -fno-math-errno)
  endif()
endfunction()
