if(NOT TARGET reckon)
    return()
endif()

reckon_add_test(regression PROGRAM commands SOURCES broken_rules_test.cpp commands_test.cpp diff_test.cpp expectations_test.cpp
                format_2_test.cpp random_edits_test.cpp release_1_test.cpp unknown_outcome_test.cpp unknown_state_test.cpp
                LIBRARIES reckon_cli test_support heap_counter)
reckon_use_headers(test_commands HEADER nlohmann/json.hpp PACKAGE nlohmann-json3-dev)

reckon_add_regression_test(cleric DEFINITION data/cleric.toml PATHS data JUNIT cleric.xml)
