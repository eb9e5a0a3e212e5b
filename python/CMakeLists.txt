Python_add_library(python MODULE WITH_SOABI module.cpp)
target_link_libraries(python PRIVATE python_native)

Python_add_library(python_processor_check MODULE WITH_SOABI processor_check.cpp)
add_dependencies(python python_processor_check)

# The package in the build tree is links to its sources, beside the modules.
set(package ${CMAKE_CURRENT_BINARY_DIR}/qubic)
set_target_properties(python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})
set_target_properties(python_processor_check PROPERTIES OUTPUT_NAME _processor LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS qubic/*.py qubic/*.pyi qubic/py.typed)
set(folders ${PROJECT_SOURCE_DIR}/configs ${PROJECT_SOURCE_DIR}/models)
foreach(path ${files})
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${path} ${package}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_BINARY_DIR}/share ${package}/share SYMBOLIC)

set(QUBIC_PYTHON_PACKAGES ${Python_SITEARCH} CACHE STRING "Where the Python package is installed")
install(TARGETS python python_processor_check DESTINATION ${QUBIC_PYTHON_PACKAGES}/qubic COMPONENT python)
install(FILES ${files} ${PROJECT_SOURCE_DIR}/NOTICES.md  DESTINATION ${QUBIC_PYTHON_PACKAGES}/qubic COMPONENT python)
install(DIRECTORY ${folders} DESTINATION ${QUBIC_PYTHON_PACKAGES}/qubic/share/qubic COMPONENT python)
install(FILES ${QUBIC_PAGE_BUILD}/page.html DESTINATION ${QUBIC_PYTHON_PACKAGES}/qubic/share/qubic/web COMPONENT python OPTIONAL)
if(SKBUILD)  # pip also installs the command.
  install(TARGETS qubic DESTINATION ${QUBIC_PYTHON_PACKAGES}/qubic/bin COMPONENT python)
endif()
