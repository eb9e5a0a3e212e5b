set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# CMake's own build-tree RPATH has an empty entry, which means the working directory.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)

# Most compile time goes to library headers, so files are compiled several at a time.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

include_directories(${PROJECT_SOURCE_DIR})
# A fused multiply-add rounds otherwise, so with those a search would depend on the processor.
add_compile_options(-ffp-contract=off)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-psabi)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # It sees overlaps in std::string that are not there.
endif()
if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fexperimental-library -fwasm-exceptions)
  add_link_options(-fwasm-exceptions)
else()
  # The Python module is made of the same objects as the programs. Hidden, they are no slower for it.
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  include(cmake/processor.cmake)
  add_link_options(LINKER:--as-needed)
endif()
if(QUBIC_SANITIZE)
  add_compile_options(-Og -g1 -fsanitize=${QUBIC_SANITIZE} -fno-sanitize-recover=all)
  # With a sanitizer's checks, GCC sees uninitialised values that are not there.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  add_compile_definitions(QUBIC_SANITIZED)
  add_link_options(-fsanitize=${QUBIC_SANITIZE})
else()
  add_compile_options(-O1)  # Quick to compile. cmake/batches.cmake asks for more in the inner loops.
  add_compile_definitions(NDEBUG)
endif()
