add_executable(press press.c)
target_link_libraries(press PRIVATE trocar_api)
add_executable(haptic haptic.c)
target_link_libraries(haptic PRIVATE trocar_api Threads::Threads m)
