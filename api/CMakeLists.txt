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
