# CPack makes its folders under the builder's umask, but every user must be able to read a package's.
execute_process(COMMAND chmod -R go=rX ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
