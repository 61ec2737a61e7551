# .ci/bisect follows the third tutorial.
shell_test(manual/links manual/links.sh)
shell_test(manual/reproduce manual/reproduce.sh)
get_target_property(has_pages trocar_analysis HAS_PAGES)
shell_test(manual/grade manual/grade.sh $<BOOL:${has_pages}>)
set_tests_properties(manual/reproduce manual/grade PROPERTIES LABELS slow SKIP_RETURN_CODE 77)
