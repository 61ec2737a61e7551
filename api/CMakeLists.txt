trocar_layer(api
    SOURCES motion.c points.c quantise.c replay.c results.c time.c tissue.c tissue_stats.c tools.c world.c
        blades.c events.c materials.c
        force_models.c haptics.c mounts.c patches.c
        colliders.c forces.c graspers.c meshes.c probes.c ties.c unstressed.c
        captures.c pictures.c render.c surfaces.c
    USES recorder formats render
    LIBRARIES PkgConfig::CJSON m)
target_include_directories(trocar_api PUBLIC include)
