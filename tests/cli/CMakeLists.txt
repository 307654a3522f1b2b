if(NOT TARGET reckon)
    return()
endif()

reckon_add_test(cli PROGRAM commands SOURCES check_rules_test.cpp command_test.cpp describe_test.cpp json_test.cpp marks_test.cpp LIBRARIES reckon_cli)
reckon_use_headers(test_commands HEADER nlohmann/json.hpp PACKAGE nlohmann-json3-dev)
add_dependencies(test_commands reckon)

if(UNIX)
    add_test(NAME cli_process COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/process_test.sh $<TARGET_FILE:reckon>)
endif()
