# For FetchContent and add_subdirectory. Tailor is the other project's compiler, so it is built
# while that project is configured, in a tree of its own: the two share no target and no flag.
set(TAILOR_BUILD_DIR "${CMAKE_CURRENT_BINARY_DIR}/tree" CACHE PATH "Where Tailor is built")
set(TAILOR_CMAKE_ARGS "" CACHE STRING "More arguments for configuring Tailor")

if(CMAKE_C_COMPILER_LOADED)
    set(language C)
else()
    set(language CXX)
endif()
set(found "${CMAKE_${language}_COMPILER_ID} ${CMAKE_${language}_COMPILER_VERSION}")
if(NOT found MATCHES "^Clang (19|22)\\.")
    message(FATAL_ERROR "Tailor needs Clang 19 or 22, but this project's compiler is ${found}. "
        "Fetch Tailor after project(), and configure a new build folder with\n"
        "  -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22")
endif()
set(major ${CMAKE_MATCH_1})

execute_process(COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/scripts/find-llvm.sh" ${major}
    OUTPUT_VARIABLE llvm_config OUTPUT_STRIP_TRAILING_WHITESPACE)
if(LLVM_CONFIG)
    set(llvm_config "${LLVM_CONFIG}")
endif()
set(advice "It needs the packages in ${CMAKE_CURRENT_SOURCE_DIR}/scripts/packages/build.txt.")
if(NOT llvm_config)
    message(FATAL_ERROR "Tailor found no LLVM ${major}; LLVM_CONFIG may name one. ${advice}")
endif()
execute_process(COMMAND "${llvm_config}" --bindir
    OUTPUT_VARIABLE bindir OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

string(REPLACE " Multi-Config" "" generator "${CMAKE_GENERATOR}")
set(jobs "$ENV{CMAKE_BUILD_PARALLEL_LEVEL}")
if(NOT jobs)
    cmake_host_system_information(RESULT jobs QUERY NUMBER_OF_LOGICAL_CORES)
endif()

message(STATUS "Building Tailor for LLVM ${major} in ${TAILOR_BUILD_DIR}")
# Only the program that trains models, which is not built here, needs XGBoost.
execute_process(
    COMMAND "${CMAKE_COMMAND}" -E env --unset=CFLAGS --unset=CXXFLAGS --unset=LDFLAGS
        --unset=CMAKE_BUILD_TYPE --unset=CMAKE_TOOLCHAIN_FILE
        "${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_SOURCE_DIR}" -B "${TAILOR_BUILD_DIR}"
        -G "${generator}" "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}"
        "-DLLVM_CONFIG=${llvm_config}" -DXGBOOST_LIBRARY=xgboost
        "-DCMAKE_C_COMPILER=${bindir}/clang" "-DCMAKE_CXX_COMPILER=${bindir}/clang++"
        "-DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_${language}_COMPILER_LAUNCHER}"
        "-DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_${language}_COMPILER_LAUNCHER}"
        ${TAILOR_CMAKE_ARGS}
    RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
if(NOT failed)
    execute_process(
        COMMAND "${CMAKE_COMMAND}" --build "${TAILOR_BUILD_DIR}" --parallel ${jobs}
            --target compiler
        RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
endif()
if(failed)
    message(NOTICE "${log}")
    message(FATAL_ERROR "Tailor could not be built. ${advice}")
endif()

include("${TAILOR_BUILD_DIR}/lib/cmake/Tailor/TailorConfig.cmake")
