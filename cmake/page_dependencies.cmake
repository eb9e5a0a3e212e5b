# The page uses only headers. The libraries' own CMake packages would refuse a 32-bit target.
function(header_library target header)
  find_path(HEADERS_${target} ${header} NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${HEADERS_${target}})
endfunction()

header_library(Boost::headers boost/version.hpp)
header_library(fmt::fmt fmt/format.h)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
header_library(nlohmann_json::nlohmann_json nlohmann/json.hpp)
header_library(tomlplusplus::tomlplusplus toml++/toml.h)

find_program(ESBUILD esbuild REQUIRED)
find_program(NPM npm REQUIRED)
