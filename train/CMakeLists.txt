folder_library(shesh_train USES shesh_eval shesh_learn)
