foreach(name bad_input histories partings resuming tolerances)
    shell_test(bisect/${name} bisect/${name}.sh)
endforeach()
