cmake_minimum_required(VERSION 3.21)
project(Layers LANGUAGES C)
add_subdirectory(parts)

find_package(Tailor 0.1 REQUIRED)
add_executable(app ${EXAMPLE}/main.c)
tailor_optimize(app SIZE REPORT "my report.json" FLAGS -ftailor-effort=1)
target_link_libraries(app PRIVATE parts::outer)
