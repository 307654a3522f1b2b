reckon_add_test(serialization PROGRAM files
    SOURCES
        definition_errors_test.cpp
        definition_file_test.cpp
        format_2_errors_test.cpp
        include_test.cpp
        random_spec.cpp
        rule_errors_test.cpp
        text_input_test.cpp
    LIBRARIES reckon::serialization test_support
)
