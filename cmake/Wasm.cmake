# What links for WebAssembly need: the library that has wasm-ld load the plugin, and a runtime.
add_library(tailor_wasm_hook MODULE src/wasm/hook.cpp)
target_include_directories(tailor_wasm_hook PRIVATE src)
# Only LLVM's headers: clang hands the library on to programs that have no libLLVM.
target_include_directories(tailor_wasm_hook SYSTEM PRIVATE "${llvm_include_dir}")
target_compile_definitions(tailor_wasm_hook PRIVATE LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING=1)
target_compile_options(tailor_wasm_hook PRIVATE -fno-lto)
target_link_options(tailor_wasm_hook PRIVATE LINKER:--no-undefined)
set_target_properties(tailor_wasm_hook PROPERTIES
    PREFIX ""
    OUTPUT_NAME tailor-wasm-${LLVM_MAJOR}
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/tailor")

# It includes no header of the C library, and uses no feature that a host may lack.
set(wasi_runtime "${PROJECT_BINARY_DIR}/lib/tailor/libtailor-profile-wasi.a")
set(wasi_sources ${runtime_files})
list(FILTER wasi_sources INCLUDE REGEX "\\.c$")
list(TRANSFORM wasi_sources REPLACE ".*/(.*)\\.c$" "\\1.o" OUTPUT_VARIABLE wasi_objects)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/wasi-runtime")
add_custom_command(OUTPUT "${wasi_runtime}"
    COMMAND "${LLVM_BINDIR}/clang" --target=wasm32-wasip1 -mcpu=mvp -std=c17 -O2 -fno-builtin
        -nostdlibinc -Wall -Wextra -c ${wasi_sources}
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${wasi_runtime}"
    COMMAND "${LLVM_BINDIR}/llvm-ar" rcs "${wasi_runtime}" ${wasi_objects}
    WORKING_DIRECTORY "${PROJECT_BINARY_DIR}/wasi-runtime"
    DEPENDS ${runtime_files}
    VERBATIM)
add_custom_target(tailor_wasi_runtime ALL DEPENDS "${wasi_runtime}")

install(TARGETS tailor_wasm_hook DESTINATION lib/tailor)
install(FILES "${wasi_runtime}" DESTINATION lib/tailor)
