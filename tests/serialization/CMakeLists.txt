reckon_add_test(serialization PROGRAM files
    SOURCES
        definition_errors_test.cpp
        definition_file_test.cpp
        random_spec.cpp
        text_input_test.cpp
    LIBRARIES reckon::serialization
)
