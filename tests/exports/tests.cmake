unit_test(exports exports/test_exports.c)
foreach(name json files history bad_input lua lua_calls)
    shell_test(exports/${name} exports/${name}.sh)
endforeach()

# These need other people's programs, which .ci/readers installs.
foreach(name python_readers gltf_readers)
    shell_test(exports/${name} exports/${name}.sh)
    set_tests_properties(exports/${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS readers)
endforeach()
