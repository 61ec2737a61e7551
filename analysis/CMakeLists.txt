trocar_layer(analysis USES recorder LIBRARIES m)
