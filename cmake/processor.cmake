# A build is often run on another machine than its own: from a home directory that a cluster's nodes
# share, or as a package. So it asks for no more than x86-64-v3 (AVX2), and the network chooses its
# AVX-512 kernels when it runs. Only a machine older than that builds for less.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  return()
endif()

include(CheckCXXSourceRuns)
check_cxx_source_runs([[int main() { return !__builtin_cpu_supports("x86-64-v3"); }]] QUBIC_X86_64_V3)
if(QUBIC_X86_64_V3)
  add_compile_options(-march=x86-64-v3)
  add_compile_definitions(QUBIC_NEEDS_X86_64_V3)
  if(NOT QUBIC_SANITIZE)  # They would double the time to compile the same source.
    add_compile_definitions(QUBIC_ALSO_AVX512)
  endif()
endif()
