file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(trocar ${sources})
trocar_include_root(root)
target_include_directories(trocar PRIVATE ${root})
target_link_libraries(trocar PRIVATE trocar_studio trocar_benchmarks trocar_golden PkgConfig::CJSON PkgConfig::SQLITE
    Threads::Threads m)
set_source_files_properties(selftest/setting.c PROPERTIES COMPILE_DEFINITIONS
    "TC_COMPILER=\"${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}, $<CONFIG>\"")
set_target_properties(trocar PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
