unit_test(studio_parts studio/test_studio_parts.c trocar_studio)

# .ci/pages installs what these need, and fails any that would be skipped.
get_target_property(has_studio trocar_studio HAS_PAGES)
foreach(name instruments sessions safety trackers browser)
    shell_test(studio/${name} studio/run.sh $<BOOL:${has_studio}> ${name})
    set_tests_properties(studio/${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS pages)
endforeach()
set_property(TEST studio/instruments studio/browser APPEND PROPERTY LABELS slow)
