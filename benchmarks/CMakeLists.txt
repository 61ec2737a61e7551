# What Trocar is measured against. sofa/ is built by its own script.
trocar_layer(benchmarks SOURCES float32/block.c USES kernels)
trocar_include_root(root)

# As for the passes, but with the fused multiply-adds that a float build would have.
function(trocar_float_lanes name)
    add_library(trocar_float32_${name} OBJECT float32/loops.c)
    target_include_directories(trocar_float32_${name} PRIVATE ${root}
        $<TARGET_PROPERTY:trocar_kernels,INCLUDE_DIRECTORIES>)
    target_compile_definitions(trocar_float32_${name} PRIVATE FLOAT_LOOPS=float_loops_${name})
    target_compile_options(trocar_float32_${name} PRIVATE -ffp-contract=fast ${ARGN})
    target_sources(trocar_benchmarks PRIVATE $<TARGET_OBJECTS:trocar_float32_${name}>)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    trocar_float_lanes(avx2 -mavx2 -mfma -DTC_LANES_AVX2)
    trocar_float_lanes(avx512 -mavx512f -mavx512cd -DTC_LANES_AVX512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    trocar_float_lanes(neon -DTC_LANES_NEON)
endif()
