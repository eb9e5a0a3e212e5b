find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(Boost REQUIRED CONFIG COMPONENTS context)
execute_process(COMMAND ${Python_EXECUTABLE} -c "import pybind11; print(pybind11.get_include(), end='')"
                OUTPUT_VARIABLE pybind11_headers COMMAND_ERROR_IS_FATAL ANY)

qubic_library(batched_play ${PROJECT_SOURCE_DIR}/train/self_play/batched_play.* WARM)
target_link_libraries(batched_play PUBLIC train PRIVATE Boost::context)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
Python_add_library(python MODULE WITH_SOABI ${sources})
target_include_directories(python SYSTEM PRIVATE ${pybind11_headers})
target_link_libraries(python PRIVATE batched_play play)

Python_add_library(python_processor_check MODULE WITH_SOABI processor_check.cpp)
add_dependencies(python python_processor_check)

# The package in the build tree is links to its sources, beside the modules.
set(package ${CMAKE_CURRENT_BINARY_DIR}/qubic)
set_target_properties(python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})
set_target_properties(python_processor_check PROPERTIES OUTPUT_NAME _processor LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS qubic/*.py qubic/*.pyi qubic/py.typed)
set(folders ${PROJECT_SOURCE_DIR}/configs ${PROJECT_SOURCE_DIR}/models)
foreach(path ${files} ${folders})
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${path} ${package}/${name} SYMBOLIC)
endforeach()

set(QUBIC_PYTHON_PACKAGES ${Python_SITEARCH} CACHE STRING "Where the Python package is installed")
install(TARGETS python python_processor_check DESTINATION ${QUBIC_PYTHON_PACKAGES}/qubic COMPONENT python)
install(FILES ${files} DESTINATION ${QUBIC_PYTHON_PACKAGES}/qubic COMPONENT python)
install(DIRECTORY ${folders} DESTINATION ${QUBIC_PYTHON_PACKAGES}/qubic COMPONENT python)
