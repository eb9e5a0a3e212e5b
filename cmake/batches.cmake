# Each folder is a target, such as engine_rules, which others link. Most of a compiler's time goes to
# the same library headers in every file, so the folders of a batch are compiled as one file.

# qubic_folder(FOLDER BATCH USED...), where each of the used is a folder or an outside library.
function(qubic_folder folder batch)
  if(NOT QUBIC_SANITIZE AND batch MATCHES "^(tactics|learning)$")
    set(batch searches)  # Only the sanitizers treat these three differently.
  endif()
  set(code ${batch}_code)
  if(NOT TARGET ${code})
    add_library(${code} STATIC)
    set_target_properties(${code} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
    tune_batch(${batch})
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  target_sources(${code} PRIVATE ${sources})

  string(REPLACE / _ name ${folder})
  string(REPLACE / _ used "${ARGN}")
  add_library(${name} INTERFACE)
  target_link_libraries(${name} INTERFACE ${code} ${used})
  target_link_libraries(${code} PRIVATE ${used})
endfunction()

function(tune_batch batch)
  set(is_inner_loop ${batch} MATCHES "^(tactics|searches|network|integers)$")
  if(QUBIC_SANITIZE AND ${is_inner_loop})
    # Checks that keep every small value in memory would make these loops a hundred times slower.
    # The bounds of arrays and of the heap are still checked.
    set(options -O2 -fno-sanitize-address-use-after-scope
      -fno-sanitize=null,alignment,object-size,pointer-overflow,vptr
      $<$<CXX_COMPILER_ID:GNU>:--param=asan-use-after-return=0>)
    if(batch MATCHES "^(network|integers)$")  # With UBSan, their kernels take minutes to compile.
      list(APPEND options -fno-sanitize=undefined)
    endif()
    if(NOT batch STREQUAL searches)  # Threads share nothing else of these, so TSan would only slow them.
      list(APPEND options -fno-sanitize=thread)
    endif()
  elseif(${is_inner_loop})
    set(options -O3 -fno-math-errno -fno-trapping-math)
  elseif(batch MATCHES "^(plain|cli|bindings)$" AND NOT EMSCRIPTEN)
    set(options -Og)  # They spend their time in the others, and compile in two thirds of it so.
  endif()
  if(batch STREQUAL network)  # The learner's floats need not be the same everywhere.
    list(APPEND options -ffp-contract=fast)
  endif()
  target_compile_options(${batch}_code PRIVATE ${options})
endfunction()
