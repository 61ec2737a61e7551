trocar_layer(golden USES engine)
target_compile_options(trocar_golden PRIVATE ${TROCAR_NO_FLOAT})
