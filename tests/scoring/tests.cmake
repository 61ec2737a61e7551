unit_test(metric_maths scoring/test_maths.c trocar_analysis)
foreach(name motion force cuts stitches grades verifying cohorts bad_input)
    shell_test(scoring/${name} scoring/${name}.sh)
endforeach()
