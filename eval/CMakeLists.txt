folder_library(shesh_eval USES shesh_engine shesh_nn)

add_executable(bearoff_solver tables/bearoff_solver.c)
target_link_libraries(bearoff_solver PRIVATE shesh_engine)
set_target_properties(bearoff_solver PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT bearoff.bin
                   COMMAND bearoff_solver > bearoff.partial
                   COMMAND ${CMAKE_COMMAND} -E rename bearoff.partial bearoff.bin
                   DEPENDS bearoff_solver
                   COMMENT "Solving the bear-offs")

embed_files(bearoff.c ${CMAKE_CURRENT_BINARY_DIR} bearoff.bin)
embed_files(shipped.c ${PROJECT_SOURCE_DIR}/weights default.net fast.net)
