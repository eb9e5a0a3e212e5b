find_package(GTest REQUIRED CONFIG)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)
include(GoogleTest)

add_compile_definitions(QUBIC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_compile_options(-Og)  # Tests spend their time in the libraries, and compile faster so.
if(QUBIC_SANITIZE AND NOT QUBIC_FUZZ)
  add_compile_options(-fno-sanitize=undefined)
endif()

add_test(NAME Layout.IncludesFollowTheFolders COMMAND ${CMAKE_COMMAND} -P tests/layout.cmake WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

file(GLOB helpers CONFIGURE_DEPENDS helpers/*.cpp)
add_library(test_helpers STATIC ${helpers})
target_link_libraries(test_helpers PUBLIC cli_program web_bridge GTest::gmock rapidcheck)

add_custom_target(tests)

# Every *_test.cpp is built, wherever it lies. Those that may need LibTorch are a program of their own.
file(GLOB_RECURSE library_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
set(libtorch_tests ${library_tests})
set(needs_libtorch "^(api/training|train/(torch|mpi|stored_run))/")
list(FILTER library_tests EXCLUDE REGEX ${needs_libtorch})
list(FILTER libtorch_tests INCLUDE REGEX ${needs_libtorch})

# qubic_tests(NAME SOURCE...)
function(qubic_tests name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE test_helpers GTest::gtest_main)
  add_dependencies(${name} qubic)
  add_dependencies(tests ${name})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 600 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

qubic_tests(qubic-tests ${library_tests} fuzz/targets.cpp)

if(NOT QUBIC_SANITIZE)
  add_executable(qubic-native-engine web/native_engine.cpp)
  target_link_libraries(qubic-native-engine PRIVATE web_bridge)
  add_dependencies(tests qubic-native-engine)
  file(GLOB page_tests CONFIGURE_DEPENDS web/*.test.ts)
  foreach(file ${page_tests})
    cmake_path(GET file STEM suite)
    add_test(NAME Page.${suite} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/web/run.sh ${suite}.test.ts)
    set_tests_properties(Page.${suite} PROPERTIES TIMEOUT 600 COST 60 SKIP_RETURN_CODE 77
                         FAIL_REGULAR_EXPRESSION "(skipped|todo) [1-9]"
                         ENVIRONMENT QUBIC_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  endforeach()

  foreach(page README docs/tutorial)
    add_test(NAME Manual.ItsCommandsRun/${page}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/manual.sh $<TARGET_FILE:qubic> ${PROJECT_SOURCE_DIR}/${page}.md)
    set_tests_properties(Manual.ItsCommandsRun/${page} PROPERTIES TIMEOUT 600 COST 60 SKIP_RETURN_CODE 77)
  endforeach()

  # The coach takes these on trust, from play/coach/proved_openings.cpp.
  foreach(opening "qubic;111" "qubic;112" "connect-four;4")
    list(GET opening 0 game)
    list(GET opening 1 move)
    add_test(NAME ProvedOpenings.AreProvedAgain/${game}-${move}
             COMMAND qubic solve --game ${game} --position ${move} --nodes 100000000)
    set_tests_properties(ProvedOpenings.AreProvedAgain/${game}-${move} PROPERTIES
                         TIMEOUT 600 COST 60 PASS_REGULAR_EXPRESSION "O to move: loss")
  endforeach()
endif()

if(QUBIC_PYTHON)
  add_dependencies(tests python)
  add_test(NAME Python COMMAND ${Python_EXECUTABLE} -B -m pytest -q WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(Python PROPERTIES TIMEOUT 600 COST 60
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;QUBIC_BUILD=${PROJECT_BINARY_DIR};QUBIC_CMAKE=${CMAKE_COMMAND}")
  if(QUBIC_X86_64_V3)
    add_test(NAME OtherProcessors.OneThatIsTooOldGetsAnImportError
             COMMAND sh -c "qemu-x86_64 -cpu Nehalem $0 -B -c 'import qubic'" ${Python_EXECUTABLE})
    set_tests_properties(OtherProcessors.OneThatIsTooOldGetsAnImportError PROPERTIES
      ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python SKIP_RETURN_CODE 127
      PASS_REGULAR_EXPRESSION "ImportError: this build of qubic needs an x86-64-v3 processor")
  endif()
endif()

if(QUBIC_FUZZ)
  foreach(target notation positions spec ugi gomocup certificate)
    add_executable(fuzz-${target} fuzz/main.cpp fuzz/targets.cpp)
    target_compile_definitions(fuzz-${target} PRIVATE QUBIC_FUZZ_TARGET=fuzz_${target})
    target_link_libraries(fuzz-${target} PRIVATE cli_program -fsanitize=fuzzer)
  endforeach()
else()
  # Compiled here too, so that the compiler and the linters keep it working.
  add_library(fuzz_main OBJECT fuzz/main.cpp)
  target_compile_definitions(fuzz_main PRIVATE QUBIC_FUZZ_TARGET=fuzz_spec)
  add_dependencies(tests fuzz_main)
endif()

if(QUBIC_TRAINER)
  qubic_tests(qubic-learner-tests ${libtorch_tests})
  target_link_libraries(qubic-learner-tests PRIVATE train_torch train_mpi)
  add_library(no_locks MODULE shims/no_locks.cpp)
  set_target_properties(no_locks PROPERTIES CXX_VISIBILITY_PRESET default)
  target_compile_definitions(qubic-learner-tests PRIVATE QUBIC_NO_LOCKS="$<TARGET_FILE:no_locks>")
  add_dependencies(qubic-learner-tests qubic-train no_locks)

  file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
  add_executable(qubic-bench ${benchmarks})
  target_link_libraries(qubic-bench PRIVATE test_helpers train_torch benchmark::benchmark_main)
  target_compile_options(qubic-bench PRIVATE -O2)
  add_dependencies(tests qubic-bench)
endif()
