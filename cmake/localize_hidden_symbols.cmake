# Run at install time. Links an installed archive into one object, so that its hidden symbols
# can be made local and cannot collide with a program's symbols.
cmake_path(ABSOLUTE_PATH archive BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
set(archive $ENV{DESTDIR}${archive})
cmake_path(REPLACE_EXTENSION archive .o OUTPUT_VARIABLE object)

execute_process(COMMAND ${linker} -r --whole-archive ${archive} -o ${object}
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${objcopy} --localize-hidden ${object} COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE ${archive})
execute_process(COMMAND ${ar} rcs ${archive} ${object} COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE ${object})
