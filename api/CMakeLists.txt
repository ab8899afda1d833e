include(GNUInstallDirs)

# The programs link these objects with BLAS, and the two libraries link them without.
file(GLOB sources CONFIGURE_DEPENDS *.c requests/*.c structs/*.c study/*.c views/*.c)
list(FILTER sources EXCLUDE REGEX "no_blas.c$")
add_library(shesh_api OBJECT ${sources})
target_link_libraries(shesh_api PUBLIC shesh_study)
add_library(shesh_no_blas OBJECT no_blas.c)
set(objects $<TARGET_OBJECTS:shesh_api> $<TARGET_OBJECTS:shesh_no_blas>)

add_library(shesh_shared SHARED ${objects})
target_link_libraries(shesh_shared PRIVATE shesh_study)
set_target_properties(shesh_shared PROPERTIES EXPORT_NAME shesh VERSION ${PROJECT_VERSION} SOVERSION 0)

# The static library is one object with our inner names made local, so none can clash with a user's.
set(parts shesh_study shesh_eval shesh_nn shesh_engine shesh_base)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
add_custom_command(OUTPUT shesh.o
                   COMMAND ${CMAKE_LINKER} -r -o whole.o ${objects} ${archives}
                   COMMAND ${CMAKE_OBJCOPY} --localize-hidden whole.o shesh.o
                   DEPENDS shesh_api shesh_no_blas ${objects} ${parts}
                   COMMAND_EXPAND_LISTS)
add_library(shesh_static STATIC shesh.o)
target_link_libraries(shesh_static INTERFACE Threads::Threads ZLIB::ZLIB m
                      ${JANSSON_LINK_LIBRARIES} ${EXPAT_LINK_LIBRARIES} ${UCHARDET_LINK_LIBRARIES})
set_target_properties(shesh_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE C
                      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Users see the one header, and none of those beside it.
configure_file(shesh.h include/shesh.h COPYONLY)
foreach(target shesh_shared shesh_static)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME shesh)
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>
                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
add_library(shesh::shesh ALIAS shesh_shared)
add_library(shesh::static ALIAS shesh_static)

if(IS_TOP_LEVEL)
    install(TARGETS shesh_shared shesh_static EXPORT shesh)
    install(FILES shesh.h TYPE INCLUDE)
endif()
