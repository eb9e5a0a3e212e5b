# Builds page.html: the engine as WebAssembly, and the page's code around it. It has no models yet.

add_executable(engine web/exports.cpp)
target_link_libraries(engine PRIVATE web_bridge)
# Above -O1 the link runs wasm-opt, of which conda-forge's is too old.
target_link_options(engine PRIVATE -O1 -sASSERTIONS=0 LINKER:--strip-all --no-entry
  -sSTACK_SIZE=4MB -sALLOW_MEMORY_GROWTH -sMODULARIZE -sENVIRONMENT=worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=_bridge_open,_bridge_answer,_free -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8,UTF8ToString)

set(web ${PROJECT_SOURCE_DIR}/web)
set(libraries ${web}/node_modules/.package-lock.json)
add_custom_command(OUTPUT ${libraries} DEPENDS ${web}/package-lock.json
                   COMMAND ${NPM} ci --silent WORKING_DIRECTORY ${web})

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${web}/page/*)
set(bundle ${ESBUILD} --bundle --minify --log-level=warning --target=es2022,safari17.5)
add_custom_command(OUTPUT page.html DEPENDS engine ${page_sources} ${libraries} cmake/page_html.cmake NOTICES.md VERBATIM
  COMMAND ${bundle} ${web}/page/engine/worker.ts --outfile=worker.txt --alias:built-engine=./bin/engine.js
  COMMAND gzip --best --no-name --keep --force bin/engine.wasm
  COMMAND ${bundle} ${web}/page/main.tsx --outdir=. --loader:.gz=binary
          --alias:built-worker=./worker.txt --alias:built-wasm=./bin/engine.wasm.gz
  COMMAND ${CMAKE_COMMAND} -DWEB=${web} -P ${PROJECT_SOURCE_DIR}/cmake/page_html.cmake)
add_custom_target(page ALL DEPENDS page.html)
