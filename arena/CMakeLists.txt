folder_library(shesh_arena USES shesh_eval PkgConfig::JANSSON)
