# Builds Tailor for one LLVM, with that LLVM's own clang. The Makefile chooses both.
cmake_minimum_required(VERSION 3.20)
if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
    include(cmake/Subproject.cmake)
    return()
endif()
project(Tailor VERSION 0.1.0 LANGUAGES C CXX)

option(TAILOR_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TAILOR_FUZZ "Record coverage for libFuzzer; only the target `fuzzer` then links" OFF)
option(TAILOR_WERROR "Treat warnings as errors" OFF)
set(TAILOR_BUILD_FLAGS "" CACHE STRING "Flags that follow the project's own, and so override them")

include(cmake/LLVM.cmake)
include(cmake/Flags.cmake)
include(cmake/Model.cmake)
include(cmake/Report.cmake)
include(cmake/Runtime.cmake)
find_library(JANSSON_LIBRARY jansson REQUIRED)
find_library(UNISTRING_LIBRARY unistring REQUIRED)
find_library(XGBOOST_LIBRARY xgboost REQUIRED)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Everything that needs no LLVM, so that the compiler wrappers start quickly.
file(GLOB base_sources CONFIGURE_DEPENDS
    src/support/*.c src/model/*.c src/pipeline/options.c src/pipeline/inputs_hash.c
    src/report/report.c src/report/parts.c src/report/fields.c src/specialize/saved_plan.c)
add_library(tailor_base STATIC ${base_sources})
target_include_directories(tailor_base PUBLIC src include)
target_link_libraries(tailor_base PUBLIC "${JANSSON_LIBRARY}" "${UNISTRING_LIBRARY}")
target_compile_definitions(tailor_base PUBLIC
    _GNU_SOURCE
    TAILOR_VERSION="${PROJECT_VERSION}"
    TAILOR_LLVM_MAJOR=${LLVM_MAJOR}
    TAILOR_LLVM_BINDIR="${LLVM_BINDIR}")

file(GLOB plugin_sources CONFIGURE_DEPENDS src/plugin/*.c src/llvm/plugin.cpp)
file(GLOB core_sources CONFIGURE_DEPENDS
    src/llvm/*.c src/cost/*.c src/merge/*.c src/pipeline/*.c
    src/profile/*.c src/region/*.c src/report/*.c src/shrink/*.c src/specialize/*.c
    src/thin/*.c)
list(REMOVE_ITEM core_sources ${base_sources} ${plugin_sources})
# The last two bring names into scope that clash with LLVM's.
add_library(tailor_core STATIC ${core_sources}
    src/llvm/bridge.cpp src/llvm/debug.cpp src/llvm/symbol_size.cpp)
target_link_libraries(tailor_core PUBLIC tailor_base llvm m pthread)
# For the layouts that it shares with the runtime.
target_include_directories(tailor_core PRIVATE .)

file(GLOB tune_sources CONFIGURE_DEPENDS src/tune/*.c)
add_library(tailor_tune STATIC ${tune_sources})
target_link_libraries(tailor_tune PUBLIC tailor_base m)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c src/cc/clang_flags.c)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.c$")
add_library(tailor_cli STATIC ${cli_sources})
target_link_libraries(tailor_cli PUBLIC tailor_tune tailor_core)
add_executable(tailor src/cli/main.c)
target_link_libraries(tailor PRIVATE tailor_cli)

# Only this program loads XGBoost.
file(GLOB train_sources CONFIGURE_DEPENDS src/train/*.c)
list(FILTER train_sources EXCLUDE REGEX "/main\\.c$")
add_library(tailor_train STATIC ${train_sources})
target_link_libraries(tailor_train PUBLIC tailor_base "${XGBOOST_LIBRARY}" m)
add_executable(tailor-model src/train/main.c src/cli/message.c)
target_link_libraries(tailor-model PRIVATE tailor_train)
set_target_properties(tailor-model PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/tailor")

# One program under two names: it reads its mode from argv[0].
file(GLOB cc_sources CONFIGURE_DEPENDS src/cc/*.c)
add_executable(tailor-cc ${cc_sources})
target_link_libraries(tailor-cc PRIVATE tailor_base)
add_custom_command(TARGET tailor-cc POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E create_symlink tailor-cc bin/tailor-c++
    BYPRODUCTS bin/tailor-c++)

# Stands in for lld in a ThinLTO link.
file(GLOB ld_sources CONFIGURE_DEPENDS src/ld/*.c src/cc/launch.c)
add_executable(tailor-ld ${ld_sources})
target_link_libraries(tailor-ld PRIVATE tailor_core)
set_target_properties(tailor-ld PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/tailor")

# CMake looks for these beside the compiler, and Meson on PATH. Without the links they find the
# system's default LLVM, which may be too old to read the objects.
file(MAKE_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
foreach(tool llvm-ar llvm-nm llvm-ranlib)
    file(CREATE_LINK "${LLVM_BINDIR}/${tool}" "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${tool}" SYMBOLIC)
endforeach()

add_library(tailor_plugin MODULE ${plugin_sources})
target_link_libraries(tailor_plugin PRIVATE tailor_core)
target_link_options(tailor_plugin PRIVATE LINKER:--no-undefined)
set_target_properties(tailor_plugin PROPERTIES
    PREFIX ""
    OUTPUT_NAME plugin-${LLVM_MAJOR}
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/tailor")

# Opens the plugin, but only inside the right LLVM.
add_library(tailor_loader MODULE src/loader/loader.c)
target_compile_definitions(tailor_loader PRIVATE _GNU_SOURCE TAILOR_LLVM_MAJOR=${LLVM_MAJOR})
target_link_libraries(tailor_loader PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(tailor_loader PROPERTIES
    PREFIX ""
    OUTPUT_NAME tailor-${LLVM_MAJOR}
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/tailor")

# Built only on request, so that using Tailor does not need cmocka.
add_custom_target(unit-tests)
file(GLOB unit_sources CONFIGURE_DEPENDS tests/unit/*.c)
foreach(source IN LISTS unit_sources)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(unit-${name} EXCLUDE_FROM_ALL "${source}")
    target_link_libraries(unit-${name} PRIVATE tailor_train tailor_tune tailor_core cmocka)
    # Not __FILE__, which ccache may make relative.
    target_compile_definitions(unit-${name} PRIVATE TESTS_FOLDER="${PROJECT_SOURCE_DIR}/tests")
    set_target_properties(unit-${name} PROPERTIES
        OUTPUT_NAME ${name}
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/unit")
    add_dependencies(unit-tests unit-${name})
endforeach()

include(cmake/Cargo.cmake)
include(cmake/Fuzz.cmake)
include(cmake/Library.cmake)
include(cmake/Wasm.cmake)
include(cmake/Package.cmake)
include(cmake/Install.cmake)
# Last, as it describes the programs of the others.
include(cmake/Help.cmake)
