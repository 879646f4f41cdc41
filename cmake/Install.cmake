# What `make install` copies. The build tree's bin, lib, include and share have a prefix's layout,
# and the programs find the rest from their own place, so these folders cannot be renamed.
# Other parts install themselves, in their own files.

install(TARGETS tailor tailor-cc DESTINATION bin)
install(TARGETS tailor-ld tailor-model tailor_loader tailor_plugin tailor_runtime
    DESTINATION lib/tailor)
install(FILES "${PROJECT_BINARY_DIR}/bin/tailor-c++" DESTINATION bin)
install(FILES ${runtime_files} DESTINATION lib/tailor/runtime-source)
install(DIRECTORY include/tailor DESTINATION include)
install(FILES LICENSE README.md DESTINATION share/doc/tailor)
install(DIRECTORY docs DESTINATION share/doc/tailor)
# The manual leads to them. Left out is what trying them in the checkout leaves behind.
install(DIRECTORY examples DESTINATION share/doc/tailor USE_SOURCE_PERMISSIONS
    REGEX "/examples/.*/(__pycache__|build|target|tailor-profile|[^/]*\\.[ao])$" EXCLUDE)

file(GLOB public_headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" include/tailor/*.h)
foreach(header IN LISTS public_headers)
    configure_file("${header}" "${header}" COPYONLY)
endforeach()

# The system's default llvm-ar may be too old to read the objects, and must not be shadowed.
# CMake takes "tailor-" for a toolchain's prefix, and so tries tailor-llvm-ar first. A build that
# looks only on PATH can be given lib/tailor/bin.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/lib/tailor/bin")
foreach(tool llvm-ar llvm-nm llvm-ranlib)
    foreach(link bin/tailor-${tool} lib/tailor/bin/${tool})
        file(CREATE_LINK "${LLVM_BINDIR}/${tool}" "${PROJECT_BINARY_DIR}/${link}" SYMBOLIC)
        get_filename_component(folder "${link}" DIRECTORY)
        install(FILES "${PROJECT_BINARY_DIR}/${link}" DESTINATION "${folder}")
    endforeach()
endforeach()

# Installing strips debug information, which leaves only assertions to name the checkout.
file(GLOB product_sources src/*/*.c)
foreach(source IN LISTS product_sources)
    file(STRINGS "${source}" asserts REGEX "#include <assert.h>" LIMIT_COUNT 1)
    if(asserts)
        set_property(SOURCE "${source}" APPEND PROPERTY
            COMPILE_OPTIONS "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
    endif()
endforeach()
