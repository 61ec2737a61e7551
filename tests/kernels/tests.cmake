if(TARGET trocar_passes_neon)
    unit_test(lanes_neon kernels/test_lanes.c)
    target_compile_definitions(test_lanes_neon PRIVATE TC_LANES_NEON)
endif()
