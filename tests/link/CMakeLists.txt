reckon_add_test(link PROGRAM threads SOURCES game.cpp edits_test.cpp guards_test.cpp sockets_test.cpp stream_test.cpp
                LIBRARIES reckon::link LABELS threads)

if(UNIX AND TARGET reckon AND TARGET reckon-arena)
    add_test(NAME link_process COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/process_test.sh
                                       $<TARGET_FILE:reckon-arena> $<TARGET_FILE:reckon>)
endif()
