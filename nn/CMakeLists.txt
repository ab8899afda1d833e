folder_library(shesh_nn EXCEPT "kernels_(avx2|avx512|neon)" USES shesh_base PkgConfig::OPENBLAS)

# Only these files may use newer instructions; kernels.c picks among them at run time.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_sources(shesh_nn PRIVATE kernels_avx2.c kernels_avx512.c)
    set_source_files_properties(kernels_avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mbmi")
    set_source_files_properties(kernels_avx512.c PROPERTIES COMPILE_OPTIONS "-mavx512bw;-mbmi")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    target_sources(shesh_nn PRIVATE kernels_neon.c)
endif()
