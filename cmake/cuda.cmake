# Turns on the CUDA language if nvcc is there, which sets CUDAToolkit_FOUND.
if(TROCAR_CUDA)
    find_program(TROCAR_NVCC nvcc HINTS ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
endif()
if(TROCAR_CUDA AND TROCAR_NVCC)
    set(CMAKE_CUDA_COMPILER ${TROCAR_NVCC} CACHE FILEPATH "")
    # Machine code for Turing, Ampere and Hopper, and PTX that the driver compiles for anything newer.
    set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90 CACHE STRING "")
    enable_language(CUDA)
    find_package(CUDAToolkit REQUIRED)
endif()
