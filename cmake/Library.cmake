# libtailor and its pkg-config file.
file(GLOB library_sources CONFIGURE_DEPENDS src/api/*.c)
add_library(tailor_library SHARED ${library_sources} src/cli/cost_json.c src/cli/cost_words.c)
target_link_libraries(tailor_library PRIVATE tailor_core)
set(library_exports "${PROJECT_SOURCE_DIR}/src/api/exports.map")
target_link_options(tailor_library PRIVATE
    LINKER:--no-undefined "LINKER:--version-script=${library_exports}")
# Its own interface only grows, but a caller is tied to one LLVM.
set_target_properties(tailor_library PROPERTIES
    OUTPUT_NAME tailor
    SOVERSION ${LLVM_MAJOR}
    LINK_DEPENDS "${library_exports}"
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

# The caller shares modules with the library, and so must use the same LLVM.
get_filename_component(llvm_library_dir "${llvm_library}" DIRECTORY)
get_filename_component(llvm_library_name "${llvm_library}" NAME)
file(CONFIGURE OUTPUT lib/pkgconfig/tailor.pc CONTENT [[
prefix=${pcfiledir}/../..
libdir=${prefix}/lib
includedir=${prefix}/include
profile_runtime=${libdir}/tailor/libtailor-profile.a
llvm_major=@LLVM_MAJOR@
llvm_bindir=@LLVM_BINDIR@

Name: Tailor
Description: Merges, specializes and estimates LLVM modules
Version: @PROJECT_VERSION@
Cflags: -I${includedir} -I@llvm_include_dir@
Libs: -L${libdir} -ltailor -L@llvm_library_dir@ -l:@llvm_library_name@
]] @ONLY)

install(TARGETS tailor_library DESTINATION lib)
install(FILES "${PROJECT_BINARY_DIR}/lib/pkgconfig/tailor.pc" DESTINATION lib/pkgconfig)
