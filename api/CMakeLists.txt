trocar_layer(api
    SOURCES motion.c points.c quantise.c replay.c results.c time.c tissue.c tissue_stats.c tools.c world.c
        blades.c events.c materials.c
        force_models.c haptics.c mounts.c patches.c
        colliders.c forces.c graspers.c meshes.c probes.c ties.c unstressed.c
        captures.c pictures.c render.c surfaces.c
        names.c
        fabrics/flows.c fabrics/holding.c fabrics/making.c fabrics/needles.c fabrics/patterns.c fabrics/pins.c
        fabrics/posing.c fabrics/presets.c fabrics/reading.c fabrics/rotations.c fabrics/settings.c fabrics/sheets.c
        fabrics/styles.c fabrics/traits.c
    USES recorder formats render
    LIBRARIES PkgConfig::CJSON PkgConfig::XXHASH m)
target_include_directories(trocar_api PUBLIC include)

# Each shipped preset is built into the program, as its name and its text.
set(presets "")
foreach(name suture catheter vessel membrane drape)
    set(path ${PROJECT_SOURCE_DIR}/presets/${name}.json)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" text ${bytes})
    string(APPEND presets "{\"${name}\", \"${text}\"},\n")
endforeach()
file(GENERATE OUTPUT built_in_presets.h CONTENT "${presets}")
target_include_directories(trocar_api PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
