# `cargo tailor`, and the two programs that cargo and rustc run for it.
add_executable(cargo-tailor
    src/cargo/main.c src/cargo/build.c src/cargo/request.c src/cargo/stamp.c
    src/cc/invocation.c src/cc/profile_flags.c)
target_link_libraries(cargo-tailor PRIVATE tailor_cli)

add_executable(tailor-rustc src/cargo/rustc_main.c)
target_link_libraries(tailor-rustc PRIVATE tailor_base)

add_executable(tailor-rust-cc src/cargo/linker_main.c)
target_link_libraries(tailor-rust-cc PRIVATE tailor_cli)

set_target_properties(tailor-rustc tailor-rust-cc PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/tailor")

install(TARGETS cargo-tailor DESTINATION bin)
install(TARGETS tailor-rustc tailor-rust-cc DESTINATION lib/tailor)
