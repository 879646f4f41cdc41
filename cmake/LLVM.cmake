# Defines the target `llvm` (the shared library and its headers), LLVM_MAJOR and LLVM_BINDIR.
#
# Asks llvm-config, because Debian's LLVMConfig.cmake fails unless unrelated packages are installed.
find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config-19 llvm-config REQUIRED)

function(ask_llvm_config variable)
    execute_process(COMMAND "${LLVM_CONFIG}" ${ARGN}
        OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(${variable} "${answer}" PARENT_SCOPE)
endfunction()

ask_llvm_config(llvm_version --version)
ask_llvm_config(llvm_include_dir --includedir)
ask_llvm_config(llvm_library --link-shared --libfiles)
ask_llvm_config(llvm_has_rtti --has-rtti)
ask_llvm_config(LLVM_BINDIR --bindir)

string(REGEX MATCH "^[0-9]+" LLVM_MAJOR "${llvm_version}")
if(NOT LLVM_MAJOR MATCHES "^(19|22)$")
    message(FATAL_ERROR "${LLVM_CONFIG} is LLVM ${llvm_version}; Tailor needs LLVM 19 or 22")
endif()

# Debian links it from the system's folder, which needs no search path in the programs.
file(REAL_PATH "${llvm_library}" llvm_library)
add_library(llvm SHARED IMPORTED)
set_target_properties(llvm PROPERTIES IMPORTED_LOCATION "${llvm_library}")
target_include_directories(llvm INTERFACE "${llvm_include_dir}")
# Installed programs, too, must find an LLVM that lies outside the system's folders.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
if(NOT llvm_has_rtti)
    target_compile_options(llvm INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
endif()
