find_file(TROCAR_FONT DejaVuSans.ttf REQUIRED
    PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts truetype TTF
    DOC "The font that is built into the program for legends")

trocar_layer(render
    SOURCES camera.c colours.c paint.c renderer.c view.c
        figures/colliders.c figures/fields.c figures/instruments.c figures/lattice.c figures/marks.c figures/meshes.c
        figures/fabrics.c figures/strands.c
        figures/shapes.c figures/skin.c figures/ties.c figures/tissue.c figures/trail.c
        lettering/legend.c lettering/pen.c
        light/shading.c light/shadows.c light/textures.c
        raster/band.c raster/scan.c
    USES engine formats
    LIBRARIES PkgConfig::FREETYPE m)
target_include_directories(trocar_render PUBLIC include)
target_compile_options(trocar_render PRIVATE -fno-math-errno -fno-trapping-math)
set_source_files_properties(lettering/pen.c PROPERTIES
    COMPILE_DEFINITIONS TC_FONT_FILE="${TROCAR_FONT}" OBJECT_DEPENDS ${TROCAR_FONT})
