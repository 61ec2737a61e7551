shell_test(diff/recordings diff/recordings.sh)
unit_test(diff_faults diff/test_faults.c)
target_link_options(test_diff_faults PRIVATE -Wl,--wrap=tc_backend_create)
