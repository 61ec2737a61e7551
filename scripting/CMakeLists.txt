trocar_layer(scripting USES api LIBRARIES PkgConfig::LUA Threads::Threads m)
