# The library as WebAssembly. scripts/build-web runs this.
cmake_minimum_required(VERSION 3.18)
project(shesh_wasm C CXX)
get_filename_component(root ../.. ABSOLUTE)
add_compile_options(-O3 -msimd128)

include(${root}/cmake/libraries/Core.cmake)
target_compile_options(uchardet PRIVATE -Os)
file(COPY /usr/include/Random123 DESTINATION ${generated})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
     ${root}/base/*.c ${root}/engine/*.c ${root}/nn/*.c ${root}/eval/*.c ${root}/study/*.c
     ${root}/api/*.c)
list(FILTER sources EXCLUDE REGEX "/(learn|solver|imager|windows)/[a-z_]+.c$|/bearoff/tables.c$|/net/shipped.c$|/base/ordered.c$")
list(FILTER sources EXCLUDE REGEX "/(kernels_(avx2|avx512|neon)|late_library|process|sockets?|terminal).c$")
add_executable(shesh ${sources} late_tables.c shares.c)
target_link_libraries(shesh jansson expat z uchardet)
target_include_directories(shesh PRIVATE ${root})
target_compile_definitions(shesh PRIVATE _GNU_SOURCE SHESH_VERSION="${VERSION}")
target_compile_options(shesh PRIVATE -Wall -Wextra -Wno-missing-field-initializers -fno-math-errno
                       -ffp-contract=off -I${root}/study/web)
# Random123 is portable C, but refuses a processor that is not on its list.
set_source_files_properties(${root}/base/random.c PROPERTIES COMPILE_DEFINITIONS
                            "__aarch64__;R123_USE_GNU_UINT128=1")

# shesh_net_open() is left out, and the built-in nets with it: they are files beside the code.
set(exports malloc free shesh_net_read shesh_net_close shesh_engine_create shesh_engine_destroy
    shesh_engine_set shesh_engine_read_met shesh_ask shesh_missed_tables shesh_read_tables
    shesh_begin_share shesh_share_results shesh_share_size shesh_give_results)
list(JOIN exports ",_" exports)
target_link_options(shesh PRIVATE -O3 -sEXPORTED_FUNCTIONS=_${exports} -sMODULARIZE -sEXPORT_ES6
                    -sENVIRONMENT=web,worker -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=4MB
                    -sINITIAL_MEMORY=32MB -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAPU32 --no-entry)
