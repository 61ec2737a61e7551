add_executable(trocar render.c
    backends.c info.c main.c options.c output.c progress.c replay.c run.c trace.c bench/bench.c bench/cases.c bench/fabrics.c bench/solvers.c bench/contact.c bench/cutting.c)
trocar_include_root(root)
target_include_directories(trocar PRIVATE ${root})
target_link_libraries(trocar PRIVATE trocar_scripting trocar_analysis PkgConfig::CJSON Threads::Threads m)
set_target_properties(trocar PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
