find_package(GTest REQUIRED CONFIG)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)
include(GoogleTest)

add_compile_definitions(QUBIC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(NOT QUBIC_SANITIZE)
  add_compile_options(-O1)  # Tests spend their time in the libraries, and compile faster so.
endif()

qubic_library(test_helpers helpers/*.cpp)
target_link_libraries(test_helpers PUBLIC cli GTest::gmock rapidcheck)

add_custom_target(tests)

# qubic_tests(NAME GLOB...)
function(qubic_tests name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_helpers GTest::gtest_main)
  add_dependencies(${name} qubic)
  add_dependencies(tests ${name})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 600 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

qubic_tests(qubic-tests *.cpp support/*/*.cpp engine/*/*.cpp mcts/*/*.cpp eval/*/*.cpp
            train/cluster/*.cpp train/run/*.cpp train/self_play/*.cpp play/*.cpp cli/*.cpp
            fuzz/targets.cpp fuzz/seeds_test.cpp)

if(QUBIC_FUZZ)
  foreach(target notation spec ugi certificate)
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
  qubic_tests(qubic-learner-tests train/torch/*.cpp cli/train/*.cpp)
  target_link_libraries(qubic-learner-tests PRIVATE learner)
  add_dependencies(qubic-learner-tests qubic-train)

  file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cpp)
  add_executable(qubic-bench ${benchmarks})
  target_link_libraries(qubic-bench PRIVATE test_helpers learner benchmark::benchmark_main)
  target_compile_options(qubic-bench PRIVATE -O2)
  add_dependencies(tests qubic-bench)
endif()
