folder_library(shesh_engine USES shesh_base)
