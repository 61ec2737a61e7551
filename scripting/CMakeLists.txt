trocar_layer(scripting
    SOURCES names.c script.c
        calls/handles.c calls/options.c calls/parameters.c calls/tissue.c calls/tools.c calls/vec.c calls/world.c
        calls/blades.c calls/events.c calls/materials.c
        calls/haptics.c calls/mounts.c
        calls/colliders.c calls/meshes.c calls/ties.c
        calls/fabrics.c calls/flows.c calls/needles.c calls/strands.c calls/styles.c
        calls/pictures.c views.c
        sandbox/library.c sandbox/limits.c sandbox/order.c
    USES api
    LIBRARIES PkgConfig::LUA Threads::Threads m)
