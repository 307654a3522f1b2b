reckon_add_test(reasoning PROGRAM thinking
    SOURCES hunt_examples_test.cpp hunt_test.cpp lint_formulas_test.cpp lint_test.cpp lint_soundness_test.cpp
            find_test.cpp rules_test.cpp
    LIBRARIES reckon::reasoning reckon::serialization reckon::brain test_support
)
