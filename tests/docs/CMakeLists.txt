reckon_add_test(docs SOURCES docs_test.cpp page.cpp)
target_compile_definitions(test_docs PRIVATE RECKON_COMPILE_COMMANDS="${CMAKE_BINARY_DIR}/compile_commands.json")

if(UNIX AND TARGET reckon AND TARGET reckon-arena)
    reckon_add_test(docs_transcripts PROGRAM docs SOURCES session.cpp transcripts.cpp transcripts_test.cpp)
    target_compile_definitions(test_docs PRIVATE RECKON_PROGRAMS_DIR="$<TARGET_FILE_DIR:reckon>")

    # Writes what the commands print now into the pages.
    add_custom_target(docs_update VERBATIM
        COMMAND ${CMAKE_COMMAND} -E env RECKON_UPDATE_DOCS=1 $<TARGET_FILE:test_docs> --gtest_filter=Transcripts.*)
    add_dependencies(docs_update reckon reckon-arena)
    file(GLOB examples RELATIVE ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/examples/*)
    foreach(example ${examples})
        if(TARGET example-${example})
            add_dependencies(docs_update example-${example})
        endif()
    endforeach()
endif()
