# The library that training builds link, with its source beside it for other targets.
file(GLOB runtime_files CONFIGURE_DEPENDS runtime/*.c runtime/*.h)
add_library(tailor_runtime STATIC ${runtime_files})
# It ends up in programs that have no sanitizer runtime, and in their debuggers. As bitcode,
# which tailor-cc would make of it, it would be profiled by itself.
target_compile_options(tailor_runtime PRIVATE -fno-sanitize=all -g0 -fno-lto)
set_target_properties(tailor_runtime PROPERTIES
    OUTPUT_NAME tailor-profile
    ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/tailor")

foreach(file IN LISTS runtime_files)
    get_filename_component(name "${file}" NAME)
    configure_file("${file}" "lib/tailor/runtime-source/${name}" COPYONLY)
endforeach()
