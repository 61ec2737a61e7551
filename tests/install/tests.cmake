# .ci/package runs debian.sh and clone.sh.
foreach(name annotations manual names)
    shell_test(install/${name} install/${name}.sh)
endforeach()
if(PROJECT_IS_TOP_LEVEL AND NOT TROCAR_SANITISE)
    shell_test(install/moved install/moved.sh ${PROJECT_BINARY_DIR})
endif()
