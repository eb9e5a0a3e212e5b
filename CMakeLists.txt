cmake_minimum_required(VERSION 3.25)
project(qubic VERSION 0.1.0 LANGUAGES C CXX)

option(QUBIC_TRAINER "Build qubic-train, which needs LibTorch" ON)
option(QUBIC_TESTS "Build the tests and benchmarks" ON)
option(QUBIC_FUZZ "Build the libFuzzer targets, which need Clang" OFF)
set(QUBIC_ARCH native CACHE STRING "The processor to build for, as -march names it")
set(QUBIC_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize names them")

include(cmake/settings.cmake)
include(cmake/dependencies.cmake)

# Includes go one way: cli > train > eval > mcts > engine > support.
qubic_library(support support/*/*.cpp cli/signals.cpp cli/installation.cpp cli/console/progress_bar.cpp)
target_link_libraries(support PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
                              PRIVATE hdf5_api tomlplusplus::tomlplusplus)

qubic_library(engine engine/*/*.cpp HOT)
target_link_libraries(engine PUBLIC support)

qubic_library(mcts mcts/*/*.cpp HOT)
target_link_libraries(mcts PUBLIC engine Eigen3::Eigen)

qubic_library(eval eval/*/*.cpp)
target_link_libraries(eval PUBLIC mcts)

qubic_library(train train/*/*.cpp EXCEPT train/torch/torch_learner.cpp train/run/trainer.cpp
              train/cluster/mpi_transport.cpp train/learner/export_check.cpp)
target_link_libraries(train PUBLIC eval)

qubic_library(cli cli/command.cpp cli/program.cpp cli/*/*.cpp play/*.cpp EXCEPT cli/console/progress_bar.cpp)
target_link_libraries(cli PUBLIC train PRIVATE Boost::program_options)
target_compile_definitions(cli PRIVATE QUBIC_VERSION="${PROJECT_VERSION}")

add_executable(qubic cli/main.cpp cli/processor_check.cpp)
target_link_libraries(qubic PRIVATE cli)
install(TARGETS qubic)

if(QUBIC_TRAINER)
  qubic_library(learner train/torch/*.cpp train/run/trainer.cpp train/cluster/mpi_transport.cpp
                train/learner/export_check.cpp)
  qubic_hot_file(mcts/network/backward_pass.cpp)
  target_link_libraries(learner PUBLIC train PRIVATE libtorch)
  if(MPI_C_FOUND)
    target_link_libraries(learner PRIVATE MPI::MPI_C)
    target_compile_definitions(learner PUBLIC QUBIC_MPI PRIVATE OMPI_SKIP_MPICXX)
  endif()

  add_executable(qubic-train cli/train_main.cpp cli/processor_check.cpp)
  target_link_libraries(qubic-train PRIVATE cli learner)
  install(TARGETS qubic-train)
endif()

# The programs look for ../share/qubic, in the build tree as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/qubic)
foreach(folder configs models)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/qubic/${folder} SYMBOLIC)
  install(DIRECTORY ${folder} DESTINATION share/qubic)
endforeach()

set(completion ${PROJECT_BINARY_DIR}/completion.bash)
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:qubic>\" completion bash
                              OUTPUT_FILE \"${completion}\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${completion} DESTINATION share/bash-completion/completions RENAME qubic)

if(QUBIC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
