# Turns the default model into an initializer, so that the plugin needs no file beside it.
set(model_file "${PROJECT_SOURCE_DIR}/model/default.json")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${model_file}")
file(READ "${model_file}" model_bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," model_bytes "${model_bytes}")
file(CONFIGURE OUTPUT generated/default_model.inc CONTENT "${model_bytes}\n")
set_property(SOURCE src/model/trees.c PROPERTY INCLUDE_DIRECTORIES "${PROJECT_BINARY_DIR}/generated")
