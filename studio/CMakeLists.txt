trocar_layer(studio USES scripting analysis LIBRARIES ${CIVETWEB_LIBRARY} PkgConfig::CJSON PkgConfig::SQLITE
    Threads::Threads m)

# As with the reports: without npm's packages all else builds, and `trocar studio` says what to do.
set(modules ${PROJECT_SOURCE_DIR}/node_modules)
file(GLOB installed CONFIGURE_DEPENDS
    ${modules}/three/package.json ${modules}/uplot/package.json ${modules}/esbuild/package.json)
list(LENGTH installed installed_count)
if(NOT TROCAR_NODE OR NOT installed_count EQUAL 3)
    message(STATUS "Building without `trocar studio`, which needs Node.js and `npm ci --omit=dev`")
    return()
endif()

set(bundle ${CMAKE_CURRENT_BINARY_DIR}/page)
set(bundled ${bundle}/page.html ${bundle}/script.hash)
file(GLOB_RECURSE client CONFIGURE_DEPENDS client/*)
add_custom_command(OUTPUT ${bundled}
    COMMAND ${TROCAR_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.mjs ${bundle}
    DEPENDS bundle.mjs ${client} ${installed}
    COMMENT "Bundling the studio's page" VERBATIM)
target_sources(trocar_studio PRIVATE ${bundled})
set_source_files_properties(web/page.c PROPERTIES
    COMPILE_DEFINITIONS TC_PAGE_BUNDLE="${bundle}" OBJECT_DEPENDS "${bundled}")
set_target_properties(trocar_studio PROPERTIES HAS_PAGES TRUE)
