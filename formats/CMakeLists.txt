trocar_layer(formats USES engine
    LIBRARIES PkgConfig::ASSIMP PkgConfig::PNG PkgConfig::CJSON PkgConfig::ZSTD PkgConfig::XXHASH ${CSV_LIBRARY}
    PkgConfig::ZLIB resolv m)
target_include_directories(trocar_formats PUBLIC include)

# The program knows where the committed baseline is, and carries a copy for when it is moved away from there.
set(baseline ${PROJECT_SOURCE_DIR}/experiments/baseline.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${baseline})
file(READ ${baseline} bytes HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" text "${bytes}")
file(GENERATE OUTPUT built_in_baseline.h CONTENT "#define BASELINE_PATH \"${baseline}\"\n#define BASELINE_TEXT \"${text}\"\n")
set_source_files_properties(baseline_file.c PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
