find_file(TROCAR_FONT DejaVuSans.ttf REQUIRED
    PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts truetype TTF
    DOC "The font that is built into the program for legends")

trocar_layer(render USES engine formats LIBRARIES PkgConfig::FREETYPE m)
target_include_directories(trocar_render PUBLIC include)
target_compile_options(trocar_render PRIVATE -fno-math-errno -fno-trapping-math)
set_source_files_properties(lettering/pen.c PROPERTIES
    COMPILE_DEFINITIONS TC_FONT_FILE="${TROCAR_FONT}" OBJECT_DEPENDS ${TROCAR_FONT})
