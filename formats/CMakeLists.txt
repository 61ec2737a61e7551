trocar_layer(formats USES engine
    LIBRARIES PkgConfig::ASSIMP PkgConfig::PNG PkgConfig::CJSON PkgConfig::ZSTD PkgConfig::XXHASH ${CSV_LIBRARY}
    PkgConfig::ZLIB resolv m)
target_include_directories(trocar_formats PUBLIC include)

# The program finds the shipped experiments from its own folder: by a link in a build, and by this path once installed.
set(link checkout-experiments)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/experiments ${PROJECT_BINARY_DIR}/${link} SYMBOLIC)
file(RELATIVE_PATH installed ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/trocar/experiments)
set_source_files_properties(shipped.c PROPERTIES
    COMPILE_DEFINITIONS "TC_CHECKOUT_LINK=\"${link}\";TC_INSTALLED_EXPERIMENTS=\"${installed}\"")

# It carries a copy of the baseline, for when it is moved away from them.
set(baseline ${PROJECT_SOURCE_DIR}/experiments/baseline.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${baseline})
file(READ ${baseline} bytes HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" text "${bytes}")
file(GENERATE OUTPUT built_in_baseline.h CONTENT "#define BASELINE_TEXT \"${text}\"\n")
set_source_files_properties(baseline_file.c PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
