folder_library(shesh_study USES shesh_shipped)

file(GLOB_RECURSE pages CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/web web/*)
embed_files(views/report.c ${CMAKE_CURRENT_SOURCE_DIR}/web ${pages})
