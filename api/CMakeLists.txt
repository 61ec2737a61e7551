trocar_layer(api USES recorder formats render LIBRARIES PkgConfig::CJSON PkgConfig::SQLITE PkgConfig::XXHASH m)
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

# The public API as a shared library, from the objects that the program is made of. Until 1.0, each minor version may
# change the definitions' layouts, so it is part of the soname.
add_library(libtrocar SHARED $<TARGET_OBJECTS:trocar_api> $<TARGET_OBJECTS:trocar_render>)
add_library(Trocar::trocar ALIAS libtrocar)
target_link_libraries(libtrocar PRIVATE trocar_api)
target_link_options(libtrocar PRIVATE LINKER:--exclude-libs,ALL
    $<$<NOT:$<BOOL:${TROCAR_SANITISE}>>:LINKER:--no-undefined>)
set_target_properties(libtrocar PROPERTIES OUTPUT_NAME trocar EXPORT_NAME trocar LINKER_LANGUAGE C
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
set(header_folders api/include formats/include kernels/include render/include)
list(TRANSFORM header_folders PREPEND ${PROJECT_SOURCE_DIR}/)
list(TRANSFORM header_folders APPEND /*.h OUTPUT_VARIABLE header_patterns)
file(GLOB headers CONFIGURE_DEPENDS ${header_patterns})
target_sources(libtrocar INTERFACE FILE_SET HEADERS BASE_DIRS ${header_folders} FILES ${headers})
