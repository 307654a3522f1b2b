reckon_add_test(document PROGRAM files
    SOURCES
        ../serialization/random_spec.cpp
        document_test.cpp
        included_files_test.cpp
        merge_test.cpp
        random_edits_test.cpp
        rule_edits_test.cpp
        splice_test.cpp
        upgrade_test.cpp
    LIBRARIES reckon::serialization test_support
)
