shell_test(baseline/flags baseline/flags.sh)
shell_test(baseline/fine baseline/fine.sh)
set_tests_properties(baseline/flags baseline/fine PROPERTIES LABELS slow)
