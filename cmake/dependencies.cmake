find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(Boost REQUIRED CONFIG COMPONENTS context program_options)

# HDF5 and LibTorch are found by their files. Their own CMake packages differ between conda-forge
# and Debian, and ask for tools that are not needed here.
find_path(HDF5_HEADERS H5Cpp.h PATH_SUFFIXES hdf5/serial REQUIRED)
find_library(HDF5_C_LIBRARY NAMES hdf5_serial hdf5 REQUIRED)
find_library(HDF5_CXX_LIBRARY NAMES hdf5_serial_cpp hdf5_cpp REQUIRED)
add_library(hdf5_api INTERFACE IMPORTED)
target_include_directories(hdf5_api INTERFACE ${HDF5_HEADERS})
target_link_libraries(hdf5_api INTERFACE ${HDF5_CXX_LIBRARY} ${HDF5_C_LIBRARY})

if(QUBIC_TRAINER)
  find_package(MPI COMPONENTS C)
  add_library(mpi_if_found INTERFACE IMPORTED)
  if(MPI_C_FOUND)
    target_link_libraries(mpi_if_found INTERFACE MPI::MPI_C)
    target_compile_definitions(mpi_if_found INTERFACE QUBIC_MPI OMPI_SKIP_MPICXX)
  endif()

  find_path(TORCH_HEADERS ATen/ATen.h REQUIRED)
  add_library(libtorch INTERFACE IMPORTED)
  target_include_directories(libtorch INTERFACE ${TORCH_HEADERS} ${TORCH_HEADERS}/torch/csrc/api/include)
  foreach(library torch torch_cpu c10)
    find_library(TORCH_${library} ${library} REQUIRED)
  endforeach()
  # Nothing calls into libtorch itself, but loading it brings in the CUDA backend where there is one.
  target_link_libraries(libtorch INTERFACE
    "-Wl,--push-state,--no-as-needed,${TORCH_torch},--pop-state" ${TORCH_torch_cpu} ${TORCH_c10})
endif()

if(QUBIC_PYTHON)
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
  execute_process(COMMAND ${Python_EXECUTABLE} -c "import pybind11; print(pybind11.get_include(), end='')"
                  OUTPUT_VARIABLE pybind11_headers COMMAND_ERROR_IS_FATAL ANY)
  add_library(pybind11_headers INTERFACE IMPORTED)
  target_include_directories(pybind11_headers INTERFACE ${pybind11_headers} ${Python_INCLUDE_DIRS})
endif()
