unit_test(report_parts reports/test_report_parts.c trocar_analysis)

# Its own copy of the assets is built as if npm had not been run.
unit_test(unbundled reports/test_unbundled.c trocar_analysis)
target_sources(test_unbundled PRIVATE ${PROJECT_SOURCE_DIR}/analysis/reports/assets.c)

# The last needs a browser, which .ci/pages installs. It also fails them all if the build has no pages.
get_target_property(has_pages trocar_analysis HAS_PAGES)
foreach(name debriefs cohorts browser)
    shell_test(reports/${name} reports/${name}.sh $<BOOL:${has_pages}>)
    set_tests_properties(reports/${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS pages)
endforeach()
set_property(TEST reports/browser APPEND PROPERTY LABELS slow)
