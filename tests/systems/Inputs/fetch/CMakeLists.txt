cmake_minimum_required(VERSION 3.21)
project(Fetch LANGUAGES C)

include(FetchContent)
FetchContent_Declare(Tailor SOURCE_DIR "${ROOT}")
FetchContent_MakeAvailable(Tailor)

# Tailor's own build has targets of these names.
add_library(llvm STATIC "${ROOT}/examples/build-systems/checksum.c")
add_executable(tailor "${ROOT}/examples/build-systems/main.c")
target_link_libraries(tailor PRIVATE llvm)
tailor_optimize(tailor SIZE REPORT report.json)
