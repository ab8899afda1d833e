# base/os has a folder for each kind of system, and we build only one.
if(WIN32)
    set(OTHER_SYSTEM posix)
else()
    set(OTHER_SYSTEM windows)
endif()

# A library of every C file in and below the calling folder, or FOLDER. EXCEPT takes a regular expression.
function(folder_library name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "FOLDER;EXCEPT" "USES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${ARG_FOLDER}/*.c)
    list(TRANSFORM sources REPLACE "//" "/")
    list(FILTER sources EXCLUDE REGEX "/base/os/${OTHER_SYSTEM}/")
    if(ARG_EXCEPT)
        list(FILTER sources EXCLUDE REGEX "${ARG_EXCEPT}")
    endif()
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC ${ARG_USES})
endfunction()

# Lets `source` EMBED() these files of `folder`, and rebuilds it when they change.
function(embed_files source folder)
    list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE paths)
    set_property(SOURCE ${source} APPEND PROPERTY OBJECT_DEPENDS ${paths})
    set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS -Wa,-I${folder})
endfunction()
