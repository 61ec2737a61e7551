trocar_layer(formats
    SOURCES file.c liver.c mesh_check.c mesh_facts.c mesh_file.c triangles.c
        png_file.c
    USES engine
    LIBRARIES PkgConfig::ASSIMP PkgConfig::PNG m)
