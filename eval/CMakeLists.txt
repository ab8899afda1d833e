folder_library(shesh_eval EXCEPT "solver/main.c$" USES shesh_engine shesh_nn PkgConfig::EXPAT)

if(SHESH_BEAROFF)
    configure_file(${SHESH_BEAROFF} bearoff.bin COPYONLY)
else()
    add_executable(bearoff_solver bearoff/solver/main.c)
    target_link_libraries(bearoff_solver PRIVATE shesh_engine)
    set_target_properties(bearoff_solver PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_custom_command(OUTPUT bearoff.bin
                       COMMAND bearoff_solver > bearoff.partial
                       COMMAND ${CMAKE_COMMAND} -E rename bearoff.partial bearoff.bin
                       DEPENDS bearoff_solver
                       COMMENT "Solving the bear-offs")
endif()

embed_files(bearoff/tables.c ${CMAKE_CURRENT_BINARY_DIR} bearoff.bin)
embed_files(net/shipped.c ${PROJECT_SOURCE_DIR}/weights default.net fast.net)
