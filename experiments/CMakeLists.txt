add_executable(press press.c)
target_link_libraries(press PRIVATE trocar_api)
