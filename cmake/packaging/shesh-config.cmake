# Defines shesh::shesh, the shared library, and shesh::static.
find_package(Threads QUIET) # only the static library needs these two
find_package(ZLIB QUIET)
include(${CMAKE_CURRENT_LIST_DIR}/shesh-targets.cmake)
