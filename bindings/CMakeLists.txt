# The wheel's copy of the library, as a wheel cannot hold the links of a versioned one.
# scripts/build-web builds js/, which is a project of its own.
add_library(shesh_python MODULE)
target_link_libraries(shesh_python PRIVATE shesh_api shesh_no_blas)
set_target_properties(shesh_python PROPERTIES OUTPUT_NAME shesh LIBRARY_OUTPUT_DIRECTORY python)
install(TARGETS shesh_python DESTINATION shesh COMPONENT python)
