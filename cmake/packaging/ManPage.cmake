# Writes NAME.1 from PROGRAM's own --help, so that the two cannot disagree.
function(append_help title)
    execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE help RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "${NAME} ${ARGN} --help failed")
    endif()
    set(help "${help}" PARENT_SCOPE)
    string(REGEX REPLACE "cores to use \\([0-9]+\\)" "cores to use (all)" text "${help}")
    string(REPLACE "\\" "\\e" text "${text}")
    string(REPLACE "-" "\\-" text "${text}")
    string(REGEX REPLACE "\n(['.])" "\n\\\\&\\1" text "${text}")
    file(APPEND ${NAME}.1 ".SH ${title}\n.nf\n${text}.fi\n")
endfunction()

string(TOUPPER ${NAME} heading)
file(WRITE ${NAME}.1 ".TH ${heading} 1 \"\" \"shesh ${VERSION}\"\n"
                     ".SH NAME\n${NAME} \\- a backgammon bot that learns by self-play\n")
append_help(DESCRIPTION)
if(help MATCHES "Commands:(.*)\nExamples:")
    string(REGEX MATCHALL "\n  [a-z-]+" commands "${CMAKE_MATCH_1}")
    foreach(command ${commands})
        string(STRIP ${command} command)
        string(TOUPPER ${command} title)
        append_help(${title} ${command})
    endforeach()
endif()
file(APPEND ${NAME}.1 ".SH EXIT STATUS\n0 done, 1 failed while running, 2 bad usage or bad input.\n"
                      "Work that an interrupt leaves incomplete ends by that signal.\n"
                      ".SH SEE ALSO\nshesh(1), shesh-train(1), shesh-bench(1)\n")
