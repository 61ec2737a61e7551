trocar_layer(formats USES engine LIBRARIES PkgConfig::ASSIMP PkgConfig::PNG PkgConfig::CJSON ${CSV_LIBRARY} m)
