trocar_layer(analysis SOURCES summary.c USES recorder LIBRARIES m)
