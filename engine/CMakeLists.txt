trocar_layer(engine
    SOURCES commands.c hash.c list.c scaled.c sim.c trace.c
        contact/boundary.c contact/contact.c contact/dents.c contact/drafts.c contact/facets.c contact/grounds.c
        contact/lies.c contact/meetings.c contact/nearby.c contact/overlaps.c contact/patches.c contact/ties.c contact/touches.c
        cutting/bites.c cutting/blades.c cutting/breaks.c cutting/cutting.c cutting/engagement.c cutting/partition.c
        cutting/coverage.c cutting/measures.c cutting/pieces.c cutting/split.c cutting/strokes.c cutting/sweep.c
        fabrics/ballast.c fabrics/constants.c fabrics/fabric.c fabrics/flows.c fabrics/grasping.c fabrics/holding.c fabrics/insides.c
        fabrics/making.c fabrics/needles.c fabrics/paths.c fabrics/roots.c fabrics/snipping.c fabrics/stepping.c fabrics/stiffness.c fabrics/surroundings.c
        fabrics/tangles.c fabrics/tracks.c fabrics/traits.c fabrics/tuning.c fabrics/weave.c
        forms/beads.c forms/field.c forms/form.c forms/inertia.c
        lattice/lattice.c lattice/loops.c lattice/mesh.c lattice/primitives.c lattice/repair.c lattice/shell.c
        lattice/surface_points.c lattice/voxelise.c lattice/winding.c
        materials/depths.c materials/grains.c materials/makeup.c materials/regions.c
        solvers/colours.c solvers/explicit.c solvers/solver.c solvers/xpbd.c
        stepping/backup.c stepping/sleep.c stepping/step.c stepping/substeps.c
        surfaces/arrangement.c surfaces/polygons.c surfaces/surface.c surfaces/walls.c
        tissue/bodies.c tissue/constants.c tissue/layout.c tissue/patching.c tissue/places.c tissue/placing.c
        tissue/tiling.c tissue/topology.c
        tools/claims.c tools/colliders.c tools/flight.c tools/jaws.c tools/reach.c tools/shaping.c tools/tools.c tools/wrenches.c
    USES kernels
    LIBRARIES PkgConfig::XXHASH)
target_compile_options(trocar_engine PRIVATE ${TROCAR_NO_FLOAT})
