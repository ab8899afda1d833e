folder_library(shesh_support FOLDER support USES shesh_api shesh_learn)
target_sources(shesh_support PRIVATE ${PROJECT_SOURCE_DIR}/base/os/one_blas_thread.c)
folder_library(shesh_arena FOLDER arena USES shesh_support)

function(program name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE shesh_arena ${ARGN})
endfunction()

program(shesh shesh PkgConfig::LIBEDIT PkgConfig::MICROHTTPD)
embed_files(shesh/serve/assets.c ${CMAKE_CURRENT_SOURCE_DIR}/shesh/web index.html style.css main.js
            api.js board.js dom.js game.js mover.js position.js review.js transport.js verdict.js)
program(shesh-train train shesh_train)
program(shesh-bench bench)

if(MPI_C_FOUND)
    target_link_libraries(shesh-train PRIVATE MPI::MPI_C)
    target_compile_definitions(shesh-train PRIVATE SHESH_HAS_MPI)
endif()
