add_library(inner STATIC ${EXAMPLE}/checksum.c)
file(CONFIGURE OUTPUT outer.c CONTENT "int outer;\n")
add_library(outer STATIC ${CMAKE_CURRENT_BINARY_DIR}/outer.c)
target_link_libraries(outer PRIVATE $<BUILD_INTERFACE:inner>)
add_library(parts::outer ALIAS outer)

add_executable(bystander ${EXAMPLE}/main.c)
target_link_libraries(bystander PRIVATE inner)
