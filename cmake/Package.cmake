# What other projects' build systems use, laid out in the build tree as in a prefix.
include(CMakePackageConfigHelpers)

set(package lib/cmake/Tailor)
configure_file(cmake/package/TailorConfig.cmake.in ${package}/TailorConfig.cmake @ONLY)
write_basic_package_version_file("${PROJECT_BINARY_DIR}/${package}/TailorConfigVersion.cmake"
    COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
foreach(name TailorOptimize.cmake replace-archiver.sh replace-compiler.sh)
    configure_file(cmake/package/${name} ${package}/${name} COPYONLY)
endforeach()
configure_file(cmake/package/ccache-key.h lib/tailor/ccache-key.h COPYONLY)
configure_file(cmake/package/tailor.ini.in share/meson/native/tailor.ini @ONLY)

# In the modes that skip the preprocessor, ccache sees a new plugin only by the wrapper's time.
add_dependencies(tailor-cc tailor_plugin)
set_property(TARGET tailor-cc APPEND PROPERTY LINK_DEPENDS $<TARGET_FILE:tailor_plugin>)

# All that tailor-cc runs or links, which is all that FetchContent builds.
add_custom_target(compiler)
add_dependencies(compiler
    tailor-cc tailor-ld tailor_loader tailor_runtime tailor_wasi_runtime tailor_wasm_hook)

install(FILES
    "${PROJECT_BINARY_DIR}/${package}/TailorConfig.cmake"
    "${PROJECT_BINARY_DIR}/${package}/TailorConfigVersion.cmake"
    cmake/package/TailorOptimize.cmake
    DESTINATION ${package})
install(PROGRAMS cmake/package/replace-archiver.sh cmake/package/replace-compiler.sh
    DESTINATION ${package})
install(FILES cmake/package/ccache-key.h DESTINATION lib/tailor)
install(FILES "${PROJECT_BINARY_DIR}/share/meson/native/tailor.ini" DESTINATION share/meson/native)
