find_package(GTest REQUIRED CONFIG)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)
include(GoogleTest)

add_compile_definitions(QUBIC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_compile_options(-Og)  # Tests spend their time in the libraries, and compile faster so.
if(QUBIC_SANITIZE AND NOT QUBIC_FUZZ)
  add_compile_options(-fno-sanitize=undefined)
endif()

get_property(libraries GLOBAL PROPERTY QUBIC_LIBRARIES)
list(REVERSE libraries)
set(graph "set(libraries ${libraries})\n")
set(graph_names files links passes_on)
set(graph_properties SOURCES LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
foreach(library ${libraries})
  foreach(name property IN ZIP_LISTS graph_names graph_properties)
    get_target_property(value ${library} ${property})
    string(APPEND graph "set(${name}_${library} [[${value}]])\n")
  endforeach()
endforeach()
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/link_graph.cmake "${graph}")
add_test(NAME Layout.IncludesFollowTheLinkGraph
         COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
                 -DGRAPH=${CMAKE_CURRENT_BINARY_DIR}/link_graph.cmake
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/layout.cmake)

# Every object of the core, and nothing else of ours, must link into a program that plays a game.
add_executable(qubic-core-alone core_alone.cpp)
target_link_libraries(qubic-core-alone PRIVATE core_play)
set_property(TARGET qubic-core-alone PROPERTY LINK_LIBRARY_OVERRIDE
  "WHOLE_ARCHIVE,core_play,core_agents,core_network,core_search,core_solver,core_engine,core_support")
add_test(NAME Layout.TheCorePlaysAGameByItself COMMAND qubic-core-alone)

qubic_library(test_helpers helpers/*.cpp)
target_link_libraries(test_helpers PUBLIC cli web_bridge GTest::gmock rapidcheck)

add_custom_target(tests)
add_dependencies(tests qubic-core-alone)

# Every *_test.cpp is built, wherever it lies. Those that need LibTorch are a program of their own.
file(GLOB_RECURSE library_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
set(libtorch_tests ${library_tests})
set(needs_libtorch "^(train/torch|cli/train)/")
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
  find_package(Python REQUIRED COMPONENTS Interpreter)
  add_test(NAME Python COMMAND ${Python_EXECUTABLE} -B -m pytest -q WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(Python PROPERTIES TIMEOUT 600 COST 60 FAIL_REGULAR_EXPRESSION "[0-9] skipped"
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
  foreach(target notation positions spec ugi certificate)
    add_executable(fuzz-${target} fuzz/main.cpp fuzz/targets.cpp)
    target_compile_definitions(fuzz-${target} PRIVATE QUBIC_FUZZ_TARGET=fuzz_${target})
    target_link_libraries(fuzz-${target} PRIVATE cli -fsanitize=fuzzer)
  endforeach()
else()
  # Compiled here too, so that the compiler and the linters keep it working.
  add_library(fuzz_main OBJECT fuzz/main.cpp)
  target_compile_definitions(fuzz_main PRIVATE QUBIC_FUZZ_TARGET=fuzz_spec)
  add_dependencies(tests fuzz_main)
endif()

if(QUBIC_TRAINER)
  qubic_tests(qubic-learner-tests ${libtorch_tests})
  target_link_libraries(qubic-learner-tests PRIVATE torch_reference mpi_transport)
  add_library(no_locks MODULE shims/no_locks.cpp)
  set_target_properties(no_locks PROPERTIES CXX_VISIBILITY_PRESET default)
  target_compile_definitions(qubic-learner-tests PRIVATE QUBIC_NO_LOCKS="$<TARGET_FILE:no_locks>")
  add_dependencies(qubic-learner-tests qubic-train no_locks)

  file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
  add_executable(qubic-bench ${benchmarks})
  target_link_libraries(qubic-bench PRIVATE test_helpers torch_reference benchmark::benchmark_main)
  target_compile_options(qubic-bench PRIVATE -O2)
  add_dependencies(tests qubic-bench)
endif()
