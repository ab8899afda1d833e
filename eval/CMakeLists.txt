folder_library(shesh_eval EXCEPT "/main.c$|net/shipped.c$" USES shesh_engine shesh_nn PkgConfig::EXPAT)

# The bear-off tables and the nets' images are made by programs of ours, which a cross build cannot run.
if(SHESH_HOST_BUILD)
    foreach(file bearoff.bin default.image fast.image)
        configure_file(${SHESH_HOST_BUILD}/eval/${file} ${file} COPYONLY)
    endforeach()
else()
    add_executable(bearoff_solver bearoff/solver/main.c)
    target_link_libraries(bearoff_solver PRIVATE shesh_engine)
    add_executable(imager net/imager/main.c)
    target_link_libraries(imager PRIVATE shesh_eval)
    set_target_properties(bearoff_solver imager PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_custom_command(OUTPUT bearoff.bin
                       COMMAND bearoff_solver > bearoff.partial
                       COMMAND ${CMAKE_COMMAND} -E rename bearoff.partial bearoff.bin
                       DEPENDS bearoff_solver
                       COMMENT "Solving the bear-offs")
    foreach(net default fast)
        add_custom_command(OUTPUT ${net}.image
                           COMMAND imager ${PROJECT_SOURCE_DIR}/weights/${net}.net ${net}.image
                           DEPENDS imager ${PROJECT_SOURCE_DIR}/weights/${net}.net)
    endforeach()
endif()
embed_files(bearoff/tables.c ${CMAKE_CURRENT_BINARY_DIR} bearoff.bin)

# The built-in nets are a library of their own, because the imager needs the rest.
add_library(shesh_shipped STATIC net/shipped.c)
target_link_libraries(shesh_shipped PUBLIC shesh_eval)
embed_files(net/shipped.c ${CMAKE_CURRENT_BINARY_DIR} default.image fast.image)
