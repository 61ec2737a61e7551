# Each top-level folder is one target. It sees its own headers and those of the layers that it links, and no others,
# so an include that goes the wrong way does not build.

set(TROCAR_C_OPTIONS -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2
    # Fused multiply-adds would make commands differ between processors.
    -ffp-contract=off
    # Assertions name their files from the top of the tree, so that the program holds no path of this machine.
    -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/= -fmacro-prefix-map=${PROJECT_BINARY_DIR}/=)
if(TROCAR_WERROR)
    list(APPEND TROCAR_C_OPTIONS -Werror)
endif()
if(TROCAR_SANITISE)
    list(APPEND TROCAR_C_OPTIONS -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
endif()
if(TROCAR_AUDIT)
    list(APPEND TROCAR_C_OPTIONS -DTC_AUDIT)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:C>:${TROCAR_C_OPTIONS}>")
add_compile_definitions("$<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE>" TC_VERSION="${PROJECT_VERSION}")

# The same objects make the program and libtrocar. Only what the public headers declare is visible outside them.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)

# The compiler refuses floating point in code built with this.
set(TROCAR_NO_FLOAT "$<$<COMPILE_LANGUAGE:C>:-mgeneral-regs-only>")

# Makes a folder that holds only a link to the current one, and names it in `result`.
function(trocar_include_root result)
    get_filename_component(name ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    set(root ${PROJECT_BINARY_DIR}/include/${name})
    file(MAKE_DIRECTORY ${root})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${name} SYMBOLIC)
    set(${result} ${root} PARENT_SCOPE)
endfunction()

# trocar_layer(name [SOURCES ...] USES layers... LIBRARIES ...). By default the sources are all that the folder holds.
function(trocar_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;USES;LIBRARIES")
    if(NOT layer_SOURCES)
        file(GLOB_RECURSE layer_SOURCES CONFIGURE_DEPENDS *.c)
    endif()
    add_library(trocar_${name} STATIC ${layer_SOURCES})
    trocar_include_root(root)
    target_include_directories(trocar_${name} PUBLIC ${root})
    list(TRANSFORM layer_USES PREPEND trocar_)
    target_link_libraries(trocar_${name} PUBLIC ${layer_USES} PRIVATE ${layer_LIBRARIES})
endfunction()
