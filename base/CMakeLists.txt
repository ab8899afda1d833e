folder_library(shesh_base EXCEPT "os/late_library.c$" USES Threads::Threads ZLIB::ZLIB
               PkgConfig::JANSSON PkgConfig::UCHARDET m)
target_include_directories(shesh_base SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
