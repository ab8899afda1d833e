folder_library(shesh_base EXCEPT "os/one_blas_thread.c$" USES Threads::Threads ZLIB::ZLIB
               PkgConfig::JANSSON PkgConfig::UCHARDET m)
target_include_directories(shesh_base SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
