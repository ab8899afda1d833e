folder_library(shesh_nn EXCEPT "kernels_(avx2|avx512|neon|wasm).c$|learn/[a-z_]+.c$" USES shesh_base)
if(SHESH_BLAS)
    folder_library(shesh_learn FOLDER learn EXCEPT "/blas.c$" USES shesh_nn)
    # As a source of each program, it is linked before anything asks for BLAS.
    add_library(shesh_blas OBJECT learn/blas.c ${PROJECT_SOURCE_DIR}/base/os/late_library.c)
    target_link_libraries(shesh_blas PUBLIC PkgConfig::OPENBLAS ${CMAKE_DL_LIBS})
    target_sources(shesh_learn INTERFACE $<TARGET_OBJECTS:shesh_blas>)
    target_link_libraries(shesh_learn PUBLIC shesh_blas)
endif()

# Only these files may use newer instructions; kernels.c picks among them at run time.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_sources(shesh_nn PRIVATE kernels_avx2.c kernels_avx512.c)
    set_source_files_properties(kernels_avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mbmi")
    set_source_files_properties(kernels_avx512.c PROPERTIES COMPILE_OPTIONS "-mavx512bw;-mbmi")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    target_sources(shesh_nn PRIVATE kernels_neon.c)
endif()
