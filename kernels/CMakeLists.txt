set(sources access.c audit.c backend.c hazards.c scene.c schedule.c cpu/cpu_backend.c cpu/pool.c
    device/device_backend.c device/double.c)
# error.c and numbers.c compute nothing, and must be able to pass the upper layers' numbers on to printf.
trocar_layer(kernels SOURCES ${sources} error.c numbers.c LIBRARIES Threads::Threads)
target_include_directories(trocar_kernels PUBLIC include)
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS ${TROCAR_NO_FLOAT})
# Under the sanitisers, the audit would take a quarter of the tests' time.
set_property(SOURCE audit.c APPEND PROPERTY COMPILE_OPTIONS -O2 -fno-sanitize=all)
trocar_include_root(root)

# The passes, compiled once for each lane layer.
function(trocar_lanes name)
    add_library(trocar_passes_${name} OBJECT passes/passes.c)
    target_include_directories(trocar_passes_${name} PRIVATE ${root} include)
    target_compile_definitions(trocar_passes_${name} PRIVATE TC_PASS_TABLE=tc_passes_${name})
    target_compile_options(trocar_passes_${name} PRIVATE ${ARGN})
    target_sources(trocar_kernels PRIVATE $<TARGET_OBJECTS:trocar_passes_${name}>)
endfunction()

trocar_lanes(scalar ${TROCAR_NO_FLOAT})
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    trocar_lanes(avx2 -mavx2 -DTC_LANES_AVX2)
    trocar_lanes(avx512 -mavx512f -mavx512cd -DTC_LANES_AVX512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    trocar_lanes(neon -DTC_LANES_NEON)
endif()

if(CUDAToolkit_FOUND)
    add_library(trocar_cuda OBJECT device/cuda.cu)
    target_include_directories(trocar_cuda PRIVATE ${root} include)
    if(TROCAR_WERROR)
        target_compile_options(trocar_cuda PRIVATE -Werror all-warnings)
    endif()
    target_sources(trocar_kernels PRIVATE $<TARGET_OBJECTS:trocar_cuda>)
    target_compile_definitions(trocar_kernels PRIVATE TC_WITH_CUDA)
    # The static runtime lets the program start on a machine with no driver.
    target_link_libraries(trocar_kernels PRIVATE CUDA::cudart_static stdc++)
endif()
