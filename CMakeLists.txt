cmake_minimum_required(VERSION 3.25)
project(qubic VERSION 0.3.0 LANGUAGES C CXX)

option(QUBIC_TRAINER "Build qubic-train, which needs LibTorch" ON)
option(QUBIC_TESTS "Build the tests and benchmarks" ON)
option(QUBIC_PYTHON "Build the Python package, which needs pybind11 and Boost.Context" OFF)
option(QUBIC_FUZZ "Build the libFuzzer targets, which need Clang" OFF)
set(QUBIC_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize names them")
set(QUBIC_PAGE_BUILD ${PROJECT_SOURCE_DIR}/build/web CACHE PATH "The folder in which Emscripten builds the page")

include(cmake/settings.cmake)
include(cmake/libraries.cmake)
if(EMSCRIPTEN)
  include(cmake/page_dependencies.cmake)
else()
  include(cmake/dependencies.cmake)
endif()

# A file may include only what its library links, which tests/layout.cmake checks.

# The portable core: the standard library, Eigen and fmt.
qubic_library(core_support support/core/*)
target_link_libraries(core_support PUBLIC fmt::fmt)
target_compile_definitions(core_support PRIVATE QUBIC_VERSION="${PROJECT_VERSION}")

qubic_library(core_engine engine/*/* EXCEPT engine/rules/perft.* engine/solver/* HOT)
target_link_libraries(core_engine PUBLIC core_support Eigen3::Eigen)

qubic_library(core_solver engine/solver/* HOT)
target_link_libraries(core_solver PUBLIC core_engine)

qubic_library(core_search mcts/search/* HOT)
target_link_libraries(core_search PUBLIC core_engine)

qubic_library(core_network mcts/network/* EXCEPT mcts/network/model_file.* mcts/network/backward_pass.* HOT)
target_link_libraries(core_network PUBLIC core_search)

qubic_library(core_agents eval/agents/* EXCEPT eval/agents/installed_agents.*)
target_link_libraries(core_agents PUBLIC core_network core_solver)

set(stored_play play/coach/coach_json.* play/leaderboard.* play/saved_game.* play/save_file.*)
qubic_library(core_play play/* play/*/* EXCEPT ${stored_play})
target_link_libraries(core_play PUBLIC core_agents)

# The browser gets no more than that.
if(EMSCRIPTEN)
  include(cmake/page.cmake)
  return()
endif()

# Slow to compile, and only a learner needs them.
qubic_library(learning_kernels mcts/network/backward_pass.* train/learner/orthogonalise.* HOT)
target_link_libraries(learning_kernels PUBLIC core_network)

# The rest of the library has files, processes and threads.
qubic_library(support support/system/* support/formats/* support/present/*)
target_link_libraries(support PUBLIC core_support nlohmann_json::nlohmann_json Threads::Threads
                              PRIVATE hdf5_api tomlplusplus::tomlplusplus Boost::headers)

set(agents_files eval/books/book_file.* eval/positions/*)
qubic_library(hosted engine/rules/perft.* mcts/network/model_file.*
                     eval/agents/installed_agents.* eval/ugi/* ${agents_files})
target_link_libraries(hosted PUBLIC core_agents support)

qubic_library(eval eval/*/* EXCEPT eval/agents/* eval/ugi/* ${agents_files})
target_link_libraries(eval PUBLIC hosted)

qubic_library(train train/*/* EXCEPT train/torch/* train/learner/orthogonalise.* train/cluster/mpi_transport.*
                                     train/self_play/batched_play.* WARM)
target_link_libraries(train PUBLIC eval learning_kernels)

qubic_library(play ${stored_play})
target_link_libraries(play PUBLIC core_play support)

qubic_library(web web/*)
target_link_libraries(web PUBLIC play hosted)

if(QUBIC_TESTS)  # The page's engine, for comparing with the one in the browser.
  qubic_library(web_bridge web/bridge/*)
  target_link_libraries(web_bridge PUBLIC web)
endif()

qubic_library(cli cli/* cli/*/* EXCEPT cli/*main.cpp cli/processor_check.cpp)
target_link_libraries(cli PUBLIC web train PRIVATE Boost::program_options)

add_executable(qubic cli/main.cpp cli/processor_check.cpp)
target_link_libraries(qubic PRIVATE cli)
install(TARGETS qubic)

if(QUBIC_TRAINER)
  qubic_library(torch_reference train/torch/*)
  target_link_libraries(torch_reference PUBLIC train PRIVATE libtorch)

  qubic_library(mpi_transport train/cluster/mpi_transport.*)
  target_link_libraries(mpi_transport PUBLIC train)
  if(MPI_C_FOUND)
    target_link_libraries(mpi_transport PRIVATE MPI::MPI_C)
    target_compile_definitions(mpi_transport PUBLIC QUBIC_MPI PRIVATE OMPI_SKIP_MPICXX)
  endif()

  add_executable(qubic-train cli/train_main.cpp cli/processor_check.cpp)
  target_link_libraries(qubic-train PRIVATE cli torch_reference mpi_transport)
  install(TARGETS qubic-train)
endif()

if(QUBIC_PYTHON)
  add_subdirectory(python)
endif()

# The programs look for ../share/qubic, in the build tree as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/qubic)
foreach(folder configs models)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/qubic/${folder} SYMBOLIC)
  install(DIRECTORY ${folder} DESTINATION share/qubic)
endforeach()
file(CREATE_LINK ${QUBIC_PAGE_BUILD} ${PROJECT_BINARY_DIR}/share/qubic/web SYMBOLIC)
install(FILES ${QUBIC_PAGE_BUILD}/page.html DESTINATION share/qubic/web OPTIONAL)
install(PROGRAMS examples/engine.sh DESTINATION share/qubic/examples)

set(completion ${PROJECT_BINARY_DIR}/completion.bash)
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:qubic>\" completion bash
                              OUTPUT_FILE \"${completion}\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${completion} DESTINATION share/bash-completion/completions RENAME qubic)

if(QUBIC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
