trocar_layer(engine USES kernels LIBRARIES PkgConfig::XXHASH)
target_compile_options(trocar_engine PRIVATE ${TROCAR_NO_FLOAT})
