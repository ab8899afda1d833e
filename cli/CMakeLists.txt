add_subdirectory(support)

function(program name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE shesh_support ${ARGN})
endfunction()

program(shesh shesh PkgConfig::LIBEDIT PkgConfig::MICROHTTPD)
embed_files(shesh/serve/assets.c ${PROJECT_SOURCE_DIR}/web index.html style.css main.js api.js
            board.js dom.js game.js mover.js position.js review.js verdict.js)
program(shesh-train train shesh_train)
program(shesh-bench bench shesh_train)

if(MPI_C_FOUND)
    target_link_libraries(shesh-train PRIVATE MPI::MPI_C)
    target_compile_definitions(shesh-train PRIVATE SHESH_HAS_MPI)
endif()
