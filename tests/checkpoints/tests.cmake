add_executable(rewind checkpoints/rewind.c)
target_link_libraries(rewind PRIVATE trocar_test_support)
