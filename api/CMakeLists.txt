# The programs link these objects with BLAS, and the two libraries link them without.
file(GLOB sources CONFIGURE_DEPENDS *.c requests/*.c structs/*.c views/*.c)
list(FILTER sources EXCLUDE REGEX "no_blas.c$")
add_library(shesh_api OBJECT ${sources})
target_link_libraries(shesh_api PUBLIC shesh_study)
add_library(shesh_no_blas OBJECT no_blas.c)
set(objects $<TARGET_OBJECTS:shesh_api> $<TARGET_OBJECTS:shesh_no_blas>)
include(${PROJECT_SOURCE_DIR}/cmake/Libraries.cmake)
