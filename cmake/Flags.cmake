# Language standards, warnings and sanitizers, for every target.
set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)

# The libraries end up in a plugin, inside a process whose other symbols we do not know.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# Assertions stay on: stopping is better than a wrong program. Full debug information for LLVM's
# headers would double the bridge's compile time.
add_compile_options(
    "$<$<COMPILE_LANGUAGE:C>:-O2;-g;-Wstrict-prototypes;-Wmissing-prototypes>"
    "$<$<COMPILE_LANGUAGE:CXX>:-O1;-gline-tables-only;-fno-exceptions>"
    -Wall -Wextra -Wshadow -Wformat=2 -Wundef -Wvla -Wwrite-strings -Wimplicit-fallthrough)
add_link_options(-fuse-ld=lld LINKER:--as-needed)

separate_arguments(build_flags UNIX_COMMAND "${TAILOR_BUILD_FLAGS}")
add_compile_options(${build_flags})
add_link_options(${build_flags})

if(TAILOR_WERROR)
    add_compile_options(-Werror)
endif()

if(TAILOR_SANITIZE)
    add_compile_options(
        -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    # LLVM's inline allocators would poison memory that the uninstrumented libLLVM then hands out.
    add_compile_definitions(
        $<$<COMPILE_LANGUAGE:CXX>:__asan_poison_memory_region=__asan_unpoison_memory_region>)
    # The shared runtime, because it must be preloaded into the programs that load the plugin.
    execute_process(
        COMMAND "${CMAKE_C_COMPILER}"
            -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
        OUTPUT_VARIABLE asan_runtime OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    get_filename_component(asan_runtime_dir "${asan_runtime}" DIRECTORY)
    add_link_options(
        -fsanitize=address,undefined -shared-libasan "LINKER:-rpath,${asan_runtime_dir}")
endif()

# What the tests need to know about this build.
file(CONFIGURE OUTPUT test-config.json CONTENT [[{
    "llvm_major": "@LLVM_MAJOR@",
    "llvm_bindir": "@LLVM_BINDIR@",
    "asan_runtime": "@asan_runtime@"
}
]] @ONLY)
