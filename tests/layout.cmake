# Fails if a library's file includes what the library does not link, or looks up the list of layers.
# Run as: cmake -DROOT=SOURCE_DIRECTORY -DGRAPH=link_graph.cmake -P layout.cmake
cmake_minimum_required(VERSION 3.25)
include(${GRAPH})

set(layers support engine mcts eval train play web python cli)

# Others' headers, by the library that must be linked for them.
set(outside_libraries hdf5_api libtorch Threads::Threads nlohmann_json::nlohmann_json)
set(outside_headers "^H5" "^(ATen|torch)/"
    "^(thread|future|filesystem|[io]?fstream|iostream|unistd\\.h|sys/.*)$" "^nlohmann/")

function(layer_of file result)
  string(REGEX REPLACE "/.*" "" layer ${file})
  list(FIND layers ${layer} index)
  set(${result} ${index} PARENT_SCOPE)
endfunction()

foreach(library ${libraries})
  set(reached ${library} ${links_${library}})
  set(visible)
  foreach(earlier ${libraries})  # From the top down, so one pass reaches them all.
    if(earlier IN_LIST reached)
      list(APPEND reached ${passes_on_${earlier}})
      list(APPEND visible ${files_${earlier}})
    endif()
  endforeach()

  foreach(path ${files_${library}})
    file(RELATIVE_PATH file ${ROOT} ${path})
    layer_of(${file} own_layer)
    file(STRINGS ${path} lines REGEX "^#include")
    foreach(line ${lines})
      if(line MATCHES "\"(.*)\"")
        set(header ${CMAKE_MATCH_1})
        layer_of(${header} layer)
        if(layer GREATER own_layer OR NOT "${ROOT}/${header}" IN_LIST visible)
          message(SEND_ERROR "${file}, in ${library}, may not include ${header}")
        endif()
      elseif(line MATCHES "<(.*)>")
        set(header ${CMAKE_MATCH_1})
        foreach(outside pattern IN ZIP_LISTS outside_libraries outside_headers)
          if(header MATCHES ${pattern} AND NOT outside IN_LIST reached)
            message(SEND_ERROR "${file} includes ${header}, but ${library} does not link ${outside}")
          endif()
        endforeach()
      endif()
    endforeach()
  endforeach()
endforeach()
