add_library(fuzz_harness STATIC fuzz/harness.c)
target_include_directories(fuzz_harness PUBLIC ${PROJECT_BINARY_DIR}/include/tests)
target_link_libraries(fuzz_harness PUBLIC trocar_recorder)
target_compile_definitions(fuzz_harness PUBLIC
    FIXTURE="${CMAKE_CURRENT_SOURCE_DIR}/fixtures/format-2-checkpoints.trocar")
add_executable(fuzz_seeds fuzz/seeds.c)
target_link_libraries(fuzz_seeds PRIVATE fuzz_harness)

# No target takes a step, and the passes take minutes to compile with the fuzzer's checks.
foreach(lanes scalar avx2 avx512 neon)
    if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link" AND TARGET trocar_passes_${lanes})
        target_compile_options(trocar_passes_${lanes} PRIVATE -fno-sanitize=all)
    endif()
endforeach()

# Outside the preset `fuzz` they are only compiled, which keeps them up to date and lets the linter read them.
foreach(name command checkpoint motion)
    if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
        add_executable(fuzz_${name} fuzz/${name}.c)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz_${name} OBJECT fuzz/${name}.c)
    endif()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_harness)
endforeach()
target_link_libraries(fuzz_motion PRIVATE trocar_formats)
