folder_library(shesh_base USES Threads::Threads ZLIB::ZLIB m)
target_include_directories(shesh_base SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
