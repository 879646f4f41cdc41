cmake_minimum_required(VERSION 3.21)
project(Checksum LANGUAGES C)

find_package(Tailor REQUIRED)

add_library(checksum STATIC checksum.c)
add_executable(app main.c)
target_link_libraries(app PRIVATE checksum)

set(TAILORING SIZE CACHE STRING "For example SPEED;GENERATE;profile or SPEED;PROFILE;/path/profile")
tailor_optimize(app ${TAILORING} REPORT report.json)
