reckon_add_test(brain PROGRAM thinking
    SOURCES api_test.cpp extremes_test.cpp features_test.cpp formula_test.cpp kernel_test.cpp kinds_test.cpp
            carry_test.cpp long_history_test.cpp
            plain_inputs.cpp plain_mind.cpp plain_scorer.cpp positions_test.cpp steps_test.cpp
            property_test.cpp reload_test.cpp rules_test.cpp bound_table_test.cpp slips_test.cpp
    LIBRARIES reckon::reasoning reckon::serialization test_support heap_counter)
