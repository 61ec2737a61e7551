foreach(name class closure excision incision palpation pattern_cut scenes skill)
    shell_test(tasks/${name} tasks/${name}.sh)
    set_tests_properties(tasks/${name} PROPERTIES LABELS slow)
endforeach()
