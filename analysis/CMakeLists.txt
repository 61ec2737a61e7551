trocar_layer(analysis USES api LIBRARIES PkgConfig::CJSON PkgConfig::SQLITE Threads::Threads m)
include(reports/bundle.cmake)
