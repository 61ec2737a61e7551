# Builds the pages' script and style sheet into the program. Where npm has not installed what that needs, the rest still
# builds, and `trocar report` says what to do. The glob makes the next build notice an installation.
set(modules ${PROJECT_SOURCE_DIR}/node_modules)
file(GLOB installed CONFIGURE_DEPENDS ${modules}/uplot/package.json ${modules}/esbuild/package.json)
list(LENGTH installed installed_count)
find_program(TROCAR_NODE node NO_CMAKE_FIND_ROOT_PATH)
if(NOT TROCAR_NODE OR NOT installed_count EQUAL 2)
    message(STATUS "Building without `trocar report`, which needs Node.js and `npm ci --omit=dev`")
    return()
endif()

set(bundle ${CMAKE_CURRENT_BINARY_DIR}/page)
set(bundled ${bundle}/script.js ${bundle}/style.css ${bundle}/script.hash)
file(GLOB page_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/page/*)
add_custom_command(OUTPUT ${bundled}
    COMMAND ${TROCAR_NODE} ${CMAKE_CURRENT_LIST_DIR}/bundle.mjs ${bundle}
    DEPENDS ${CMAKE_CURRENT_LIST_DIR}/bundle.mjs ${page_sources} ${installed}
    COMMENT "Bundling the reports' script and style sheet" VERBATIM)
target_sources(trocar_analysis PRIVATE ${bundled})
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/assets.c PROPERTIES
    COMPILE_DEFINITIONS TC_PAGE_BUNDLE="${bundle}" OBJECT_DEPENDS "${bundled}")
set_target_properties(trocar_analysis PROPERTIES HAS_PAGES TRUE)
