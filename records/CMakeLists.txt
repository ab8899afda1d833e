folder_library(shesh_records USES shesh_eval PkgConfig::EXPAT)
