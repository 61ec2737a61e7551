# The build's proofs about the kernels: docs/proofs.md.
find_program(TROCAR_CLANG clang)
if(NOT TROCAR_CLANG)
    message(FATAL_ERROR "The proofs need clang to parse the kernels. Install it, or pass -DTROCAR_PROOFS=OFF.")
endif()

trocar_include_root(root)
set(includes ${root} ${PROJECT_BINARY_DIR}/include/kernels ${PROJECT_SOURCE_DIR}/kernels/include)
file(GLOB sources CONFIGURE_DEPENDS findings.c checks/*.c intervals/*.c machine/*.c syntax/*.c)
foreach(list access error scene schedule)
    list(APPEND sources ${PROJECT_SOURCE_DIR}/kernels/${list}.c)
endforeach()
add_library(trocar_prover STATIC ${sources})
target_include_directories(trocar_prover PUBLIC ${includes})
target_link_libraries(trocar_prover PRIVATE PkgConfig::CJSON PkgConfig::XXHASH m)
add_executable(prove_kernels prove_kernels.c)
target_link_libraries(prove_kernels PRIVATE trocar_prover)
# The proof takes as long in every kind of build.
foreach(target trocar_prover prove_kernels)
    target_compile_options(${target} PRIVATE -O2 -fno-sanitize=all -UTC_AUDIT)
    set_target_properties(${target} PROPERTIES LINK_OPTIONS "")
endforeach()

file(GLOB_RECURSE kernels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*.h)
file(GLOB_RECURSE engine CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/engine/*.c)
set(syntax ${CMAKE_CURRENT_BINARY_DIR}/syntax.json)
set(ranges ${CMAKE_CURRENT_BINARY_DIR}/stated_ranges.h)
add_custom_command(OUTPUT ${ranges}
    COMMAND ${TROCAR_CLANG} -std=c11 -DTC_PROVING -Werror=unused -Werror=unused-parameter -Wno-unused-function
        -I. -Ikernels/include -fsyntax-only -Xclang -ast-dump=json proofs/subject.c > ${syntax}
    COMMAND prove_kernels ${syntax} ${ranges} ${engine}
    COMMAND ${CMAKE_COMMAND} -E rm ${syntax}
    DEPENDS prove_kernels subject.c ${kernels}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMENT "Proving the kernels" VERBATIM)
add_custom_target(kernel_proofs DEPENDS ${ranges})
add_dependencies(trocar_kernels kernel_proofs)
target_include_directories(trocar_kernels PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# It is a target only so that the linters know how to read it.
add_library(proof_subject OBJECT EXCLUDE_FROM_ALL subject.c)
target_include_directories(proof_subject PRIVATE ${includes})

add_executable(prove_state prove_state.c)
target_link_libraries(prove_state PRIVATE trocar_engine)
add_custom_command(OUTPUT state_proved
    COMMAND prove_state
    COMMAND ${CMAKE_COMMAND} -E touch state_proved
    DEPENDS prove_state
    COMMENT "Proving that all state is hashed and checkpointed" VERBATIM)
add_custom_target(state_proof DEPENDS state_proved)
add_dependencies(trocar_api state_proof)
