# The four libraries that libshesh needs, from what scripts/fetch-sources has unpacked. Their own
# builds would take longer to examine the compiler than to compile them, so the answers are here.
get_filename_component(SOURCES ${CMAKE_CURRENT_LIST_DIR}/../../build/sources ABSOLUTE)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)

# A library of the files in `folder` that match the patterns.
function(library_from_source name kind folder)
    list(TRANSFORM ARGN PREPEND ${SOURCES}/${folder}/ OUTPUT_VARIABLE patterns)
    file(GLOB sources ${patterns})
    add_library(${name} ${kind} ${sources})
    target_include_directories(${name} SYSTEM PUBLIC ${SOURCES}/${folder} ${generated})
    target_compile_options(${name} PRIVATE -w)
endfunction()

library_from_source(z STATIC zlib *.c)
target_compile_definitions(z PRIVATE Z_HAVE_UNISTD_H fdopen=fdopen) # or it takes macOS for Mac OS 9

library_from_source(jansson STATIC jansson/src *.c)
set(json_inline inline)
foreach(feature long_long localeconv atomic_builtins sync_builtins)
    set(json_have_${feature} 1)
endforeach()
configure_file(${SOURCES}/jansson/src/jansson_config.h.in ${generated}/jansson_config.h)
file(CONFIGURE OUTPUT ${generated}/jansson_private_config.h CONTENT "")
target_compile_definitions(jansson PRIVATE USE_URANDOM USE_WINDOWS_CRYPTOAPI HAVE_ATOMIC_BUILTINS
                           HAVE_STDINT_H HAVE_UNISTD_H HAVE_FCNTL_H HAVE_OPEN HAVE_READ HAVE_CLOSE)

library_from_source(expat STATIC expat/expat/lib xmlparse.c xmlrole.c xmltok.c)
file(CONFIGURE OUTPUT ${generated}/expat_config.h CONTENT "")
target_compile_definitions(expat PRIVATE BYTEORDER=1234 XML_DTD=1 XML_GE=1 XML_NS XML_CONTEXT_BYTES=1024
                           $<$<NOT:$<PLATFORM_ID:Windows>>:XML_DEV_URANDOM>)

library_from_source(uchardet STATIC uchardet/src *.cpp LangModels/*.cpp)
target_sources(uchardet PRIVATE ${CMAKE_CURRENT_LIST_DIR}/new.cpp)
target_compile_options(uchardet PRIVATE -nostdinc++ -fno-exceptions -fno-rtti)
