trocar_layer(engine
    SOURCES commands.c hash.c scaled.c sim.c trace.c
        lattice/lattice.c lattice/mesh.c lattice/primitives.c lattice/repair.c lattice/surface_points.c
        lattice/voxelise.c lattice/winding.c
        stepping/backup.c stepping/sleep.c stepping/step.c stepping/substeps.c
        tissue/bodies.c tissue/constants.c tissue/layout.c
        tools/claims.c tools/colliders.c tools/tools.c tools/wrenches.c
    USES kernels
    LIBRARIES PkgConfig::XXHASH)
target_compile_options(trocar_engine PRIVATE ${TROCAR_NO_FLOAT})
