find_program(TROCAR_NODE node NO_CMAKE_FIND_ROOT_PATH)

# trocar_bundle(target COMMAND name SCRIPT bundle.mjs SOURCES folder EMBEDDER file.c PACKAGES ... OUTPUTS ...)
#
# Builds a page's files into a layer, and sets its HAS_PAGES. Where npm has not installed the packages, the rest still
# builds, and that subcommand says what to do. The glob makes the next build notice an installation.
function(trocar_bundle target)
    cmake_parse_arguments(PARSE_ARGV 1 page "" "COMMAND;SCRIPT;SOURCES;EMBEDDER" "PACKAGES;OUTPUTS")
    list(TRANSFORM page_PACKAGES REPLACE ".+" "${PROJECT_SOURCE_DIR}/node_modules/\\0/package.json")
    file(GLOB installed CONFIGURE_DEPENDS ${page_PACKAGES})
    list(SORT page_PACKAGES)
    if(NOT TROCAR_NODE OR NOT installed STREQUAL page_PACKAGES)
        message(STATUS "Building without `trocar ${page_COMMAND}`, which needs Node.js and `npm ci --omit=dev`")
        return()
    endif()

    set(bundle ${CMAKE_CURRENT_BINARY_DIR}/page)
    list(TRANSFORM page_OUTPUTS PREPEND ${bundle}/)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${page_SOURCES}/*)
    add_custom_command(OUTPUT ${page_OUTPUTS}
        COMMAND ${TROCAR_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${page_SCRIPT} ${bundle}
        DEPENDS ${page_SCRIPT} ${sources} ${installed}
        COMMENT "Bundling the page of trocar ${page_COMMAND}" VERBATIM)
    target_sources(${target} PRIVATE ${page_OUTPUTS})
    set_source_files_properties(${page_EMBEDDER} PROPERTIES
        COMPILE_DEFINITIONS TC_PAGE_BUNDLE="${bundle}" OBJECT_DEPENDS "${page_OUTPUTS}")
    set_target_properties(${target} PROPERTIES HAS_PAGES TRUE)
endfunction()
