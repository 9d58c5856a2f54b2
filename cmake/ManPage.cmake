# Writes the man page, with the options from --help and the list of checks.
execute_process(COMMAND ${TOOL} --help OUTPUT_VARIABLE OPTIONS COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "^.*\nOPTIONS:\n" "" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n([A-Z][^\n]*):\n" "\n.SS \\1\n" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n +([-=][^ \n]+( <[^>]*>)?) +- +" "\n.TP\n.B \\1\n" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n+" "\n" OPTIONS "${OPTIONS}")
string(REPLACE "-" "\\-" OPTIONS "${OPTIONS}")
string(STRIP "${OPTIONS}" OPTIONS)

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/../checks/Checks.def CHECKS REGEX "^GPU_CHECK")
list(TRANSFORM CHECKS REPLACE "^[^\"]*\"([^\"]*)\"[^\"]*\"(.*)\".*$" ".TP\n.B \\1\n\\2")
list(JOIN CHECKS "\n" CHECKS)
string(REPLACE "-" "\\-" CHECKS "${CHECKS}")

configure_file(${CMAKE_CURRENT_LIST_DIR}/gpu-tidy.1.in ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
