unit_test(faults faults/test_faults.c PkgConfig::SQLITE PkgConfig::CJSON)
target_sources(test_faults PRIVATE faults/injection.c)
target_compile_definitions(test_faults PRIVATE STRIDE=$<IF:$<BOOL:${TROCAR_SANITISE}>,7,1>)
target_link_options(test_faults PRIVATE
    -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=strdup)
