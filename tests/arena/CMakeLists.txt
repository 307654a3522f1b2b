if(NOT TARGET reckon_arena)
    return()
endif()

reckon_add_test(arena PROGRAM examples SOURCES arena_test.cpp LIBRARIES reckon_arena)
if(TARGET reckon_reasoning)
    reckon_add_test(arena_watched PROGRAM examples SOURCES watched_test.cpp LIBRARIES reckon_arena reckon::reasoning)
endif()

if(TARGET reckon)
    set(arena ${PROJECT_SOURCE_DIR}/examples/arena)
    add_test(NAME arena_check COMMAND reckon check --strict ${arena}/arena.toml)
    add_test(NAME arena_regressions COMMAND reckon test ${arena}/arena.toml ${arena}/tests)
    if(UNIX)
        set(extent "")
        if(RECKON_SANITIZER)
            set(extent 1 100) # Seeds and seconds.
        endif()
        add_test(NAME arena_report COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/report_test.sh
                                           $<TARGET_FILE:reckon-arena> $<TARGET_FILE:reckon> ${extent})
        add_test(NAME arena_process COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/process_test.sh
                                            $<TARGET_FILE:reckon-arena> $<TARGET_FILE:reckon>)
    endif()
endif()
