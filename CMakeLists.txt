cmake_minimum_required(VERSION 3.18)
project(shesh VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "A backgammon bot that learns by self-play")

option(SHESH_TESTS "Build the tests (needs cmocka)" OFF)
option(SHESH_WERROR "Treat warnings as errors" OFF)
set(SHESH_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Helpers.cmake)

# Each folder may use only those that it links; scripts/lint checks the includes.
add_subdirectory(base)
add_subdirectory(engine)
add_subdirectory(nn)
add_subdirectory(eval)
add_subdirectory(train)
add_subdirectory(arena)
add_subdirectory(records)
add_subdirectory(cli)

if(SHESH_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
