trocar_layer(analysis USES api LIBRARIES PkgConfig::CJSON PkgConfig::SQLITE Threads::Threads m)
trocar_bundle(trocar_analysis COMMAND report SCRIPT reports/bundle.mjs SOURCES reports/page EMBEDDER reports/assets.c
    PACKAGES esbuild uplot OUTPUTS script.js style.css script.hash)
