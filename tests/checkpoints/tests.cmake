add_executable(rewind checkpoints/rewind.c)
target_link_libraries(rewind PRIVATE trocar_test_support)

shell_test(checkpoints/seeking checkpoints/seeking.sh)
shell_test(checkpoints/damage checkpoints/damage.sh)
unit_test(reloading checkpoints/test_reloading.c seeded_scenes)
target_compile_definitions(test_reloading PRIVATE SEED_COUNT=$<IF:$<BOOL:${TROCAR_SANITISE}>,1,3>)
target_link_options(test_reloading PRIVATE -Wl,--wrap=tc_sim_step)
