# Makes libshesh from `objects`: shared and static. api/CMakeLists.txt includes this.
include(GNUInstallDirs)

# Users see the one header, and none of those beside it.
configure_file(shesh.h include/shesh.h COPYONLY)
function(offer_library target name)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME shesh EXPORT_NAME ${name})
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>
                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    add_library(shesh::${name} ALIAS ${target})
    if(IS_TOP_LEVEL)
        install(TARGETS ${target} EXPORT shesh)
    endif()
endfunction()
if(IS_TOP_LEVEL)
    install(FILES shesh.h TYPE INCLUDE)
endif()

# A DLL is told what to export in a list, which we take from the header.
if(WIN32)
    file(READ shesh.h header)
    string(REGEX MATCHALL "\nSHESH_API [^(]*" declarations "${header}")
    list(TRANSFORM declarations REPLACE ".*[ *\n]" "")
    list(JOIN declarations "\n" names)
    file(CONFIGURE OUTPUT shesh.def CONTENT "EXPORTS\n${names}\n")
    set(exports ${CMAKE_CURRENT_BINARY_DIR}/shesh.def)
endif()

add_library(shesh_shared SHARED ${objects} ${exports})
target_link_libraries(shesh_shared PRIVATE shesh_study)
set_target_properties(shesh_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
if(WIN32) # Microsoft's linker and MinGW's both know the import library by this name
    set_target_properties(shesh_shared PROPERTIES IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
endif()
offer_library(shesh_shared shesh)

# The static library is one object with our inner names made local, so none can clash with a user's.
# Apple's linker does that by itself. Windows' linkers cannot, so there is only the DLL there.
if(NOT WIN32)
    set(parts shesh_study shesh_shipped shesh_eval shesh_nn shesh_engine shesh_base)
    list(TRANSFORM parts REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
    if(APPLE)
        separate_arguments(compiler_words UNIX_COMMAND "${CMAKE_C_COMPILER_ARG1}")
        set(commands COMMAND ${CMAKE_C_COMPILER} ${compiler_words} -r -nostdlib -o shesh.o ${objects} ${archives})
    else()
        set(commands COMMAND ${CMAKE_LINKER} -r -o whole.o ${objects} ${archives}
                     COMMAND ${CMAKE_OBJCOPY} --localize-hidden whole.o shesh.o)
    endif()
    add_custom_command(OUTPUT shesh.o ${commands} DEPENDS shesh_api shesh_no_blas ${objects} ${parts}
                       COMMAND_EXPAND_LISTS)
    add_library(shesh_static STATIC shesh.o)
    target_link_libraries(shesh_static INTERFACE Threads::Threads ZLIB::ZLIB m
                          ${JANSSON_LINK_LIBRARIES} ${EXPAT_LINK_LIBRARIES} ${UCHARDET_LINK_LIBRARIES})
    set_target_properties(shesh_static PROPERTIES LINKER_LANGUAGE C ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    offer_library(shesh_static static)
endif()
