trocar_layer(recorder
    SOURCES command_codec.c output_file.c reader.c replayer.c schema.c writer.c
    USES engine
    LIBRARIES PkgConfig::SQLITE PkgConfig::CJSON m)
