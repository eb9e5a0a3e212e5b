cmake_minimum_required(VERSION 3.25)
project(qubic VERSION 0.3.0 LANGUAGES C CXX)

option(QUBIC_TRAINER "Build qubic-train, which needs LibTorch, and uses MPI if there is any" OFF)
option(QUBIC_TESTS "Build the tests and benchmarks" OFF)
option(QUBIC_PYTHON "Build the Python package, which needs pybind11" OFF)
option(QUBIC_FUZZ "Build the libFuzzer targets, which need Clang" OFF)
set(QUBIC_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize names them")
set(QUBIC_PAGE_BUILD ${PROJECT_SOURCE_DIR}/build/web CACHE PATH "The folder in which Emscripten builds the page")

include(cmake/settings.cmake)
include(cmake/batches.cmake)
if(EMSCRIPTEN)
  include(cmake/page_dependencies.cmake)
else()
  include(cmake/dependencies.cmake)
endif()

include(cmake/folders.cmake)
target_compile_definitions(files_code PRIVATE QUBIC_VERSION="${PROJECT_VERSION}")

if(EMSCRIPTEN)
  include(cmake/page.cmake)
  return()
endif()

add_executable(qubic cli/main.cpp)
target_link_libraries(qubic PRIVATE cli_program)
install(TARGETS qubic)
# Under this name the program is `qubic gomocup`.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
file(CREATE_LINK qubic ${PROJECT_BINARY_DIR}/bin/pbrain-qubic SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/bin/pbrain-qubic TYPE BIN)

if(QUBIC_TRAINER)
  add_executable(qubic-train cli/train_main.cpp)
  target_link_libraries(qubic-train PRIVATE cli_program train_torch train_mpi)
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
install(FILES NOTICES.md DESTINATION share/qubic)
install(PROGRAMS examples/engine.sh DESTINATION share/qubic/examples)

set(completion ${PROJECT_BINARY_DIR}/completion.bash)
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:qubic>\" completion bash
                              OUTPUT_FILE \"${completion}\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${completion} DESTINATION share/bash-completion/completions RENAME qubic)

if(QUBIC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
