reckon_add_test(why PROGRAM thinking
    SOURCES outline_test.cpp report_test.cpp why_not_test.cpp
    LIBRARIES reckon::reasoning test_support)

if(TARGET reckon)
    reckon_add_test(why_commands PROGRAM commands
        SOURCES commands_test.cpp find_commands_test.cpp formula_commands_test.cpp troubled_recordings_test.cpp
        LIBRARIES reckon_cli)
    reckon_use_headers(test_commands HEADER nlohmann/json.hpp PACKAGE nlohmann-json3-dev)
endif()
