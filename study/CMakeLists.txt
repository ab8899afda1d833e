folder_library(shesh_study USES shesh_eval)
embed_files(views/html.c ${CMAKE_CURRENT_SOURCE_DIR}/views html.css)
