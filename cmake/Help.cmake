# Man pages, made from the programs' help texts, and shell completion.
set(man_programs tailor tailor-cc tailor-c++ cargo-tailor)
set(man_targets tailor tailor-cc cargo-tailor)

foreach(program IN LISTS man_programs)
    set(page "${PROJECT_BINARY_DIR}/share/man/man1/${program}.1")
    add_custom_command(OUTPUT "${page}"
        COMMAND "${PROJECT_SOURCE_DIR}/man/generate.sh" bin/${program} ${PROJECT_VERSION} "${page}"
        DEPENDS ${man_targets} man/generate.sh man/from-help.awk man/ending.roff
        VERBATIM)
    list(APPEND man_pages "${page}")
endforeach()
add_custom_target(man-pages ALL DEPENDS ${man_pages})
install(FILES ${man_pages} DESTINATION share/man/man1)

# Bash looks for a file of the command's name.
foreach(program IN LISTS man_programs)
    install(FILES completion/tailor.bash
        DESTINATION share/bash-completion/completions RENAME ${program})
endforeach()
install(FILES completion/tailor.zsh DESTINATION share/zsh/site-functions RENAME _tailor)
install(FILES completion/cargo-tailor.zsh DESTINATION share/zsh/site-functions RENAME _cargo-tailor)
