folder_library(shesh_train EXCEPT "/ptx_maths.c$" USES shesh_eval shesh_learn)

if(SHESH_CUDA)
    include(${PROJECT_SOURCE_DIR}/cmake/Gpu.cmake)
    embed_files(gpu/open.c ${CMAKE_CURRENT_BINARY_DIR} kernels.ptx)
    target_sources(shesh_train PRIVATE ${PROJECT_SOURCE_DIR}/nn/learn/cuda.c)
    target_compile_definitions(shesh_train PRIVATE SHESH_HAS_CUDA)
    target_link_libraries(shesh_train PRIVATE CUDA::cudart_static CUDA::cublas CUDA::cusolver)
endif()
