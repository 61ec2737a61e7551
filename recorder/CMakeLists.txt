trocar_layer(recorder USES engine LIBRARIES PkgConfig::SQLITE PkgConfig::CJSON PkgConfig::ZSTD Threads::Threads m)
