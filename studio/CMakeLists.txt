trocar_layer(studio USES scripting analysis LIBRARIES ${CIVETWEB_LIBRARY} PkgConfig::CJSON PkgConfig::SQLITE
    Threads::Threads m)

trocar_bundle(trocar_studio COMMAND studio SCRIPT bundle.mjs SOURCES client EMBEDDER web/page.c
    PACKAGES esbuild three uplot OUTPUTS page.html script.hash)
