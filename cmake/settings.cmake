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
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(-march=${QUBIC_ARCH} -ffp-contract=fast -Wall -Wextra -Wno-missing-field-initializers)
add_link_options(LINKER:--as-needed)
if(QUBIC_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=${QUBIC_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${QUBIC_SANITIZE})
else()
  add_compile_options(-O2)
  add_compile_definitions(NDEBUG)
endif()

# qubic_library(NAME GLOB... [HOT] [EXCEPT FILE...]). HOT marks the search's inner loops.
function(qubic_library name)
  cmake_parse_arguments(ARG HOT "" EXCEPT ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARG_UNPARSED_ARGUMENTS})
  list(REMOVE_ITEM sources ${ARG_EXCEPT} "")
  add_library(${name} STATIC ${sources})
  if(ARG_HOT AND NOT QUBIC_SANITIZE)
    target_compile_options(${name} PRIVATE -O3 -fno-math-errno)
  endif()
endfunction()

# The same for one file of a library that is otherwise cold.
function(qubic_hot_file file)
  if(NOT QUBIC_SANITIZE)
    set_source_files_properties(${file} PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno")
  endif()
endfunction()
