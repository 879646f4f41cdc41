# The fuzz targets. The tests replay inputs through them in any build; TAILOR_FUZZ adds libFuzzer.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/target*.c fuzz/promise.c fuzz/mutate.c)
add_library(tailor_fuzz STATIC EXCLUDE_FROM_ALL ${fuzz_sources} src/cc/invocation.c)
target_include_directories(tailor_fuzz PUBLIC .)
target_link_libraries(tailor_fuzz PUBLIC tailor_cli tailor_train)

foreach(name replay fuzzer)
    add_executable(${name} EXCLUDE_FROM_ALL fuzz/${name}.c)
    target_link_libraries(${name} PRIVATE tailor_fuzz)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/fuzz")
endforeach()
# libFuzzer brings libraries of its own, which would come before a shared sanitizer runtime.
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer -static-libsan)
add_dependencies(unit-tests replay)

# Coverage is the product's alone.
if(TAILOR_FUZZ)
    foreach(library tailor_base tailor_core tailor_tune tailor_cli tailor_train)
        target_compile_options(${library} PRIVATE $<$<COMPILE_LANGUAGE:C>:-fsanitize=fuzzer-no-link>)
    endforeach()
    set_property(SOURCE src/cc/invocation.c PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()
