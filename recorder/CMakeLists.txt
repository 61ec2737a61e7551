trocar_layer(recorder USES engine LIBRARIES PkgConfig::SQLITE PkgConfig::CJSON PkgConfig::ZSTD Threads::Threads m)
target_link_libraries(trocar_recorder PRIVATE PkgConfig::YAJL resolv)
