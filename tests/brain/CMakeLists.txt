reckon_add_test(brain PROGRAM thinking
    SOURCES api_test.cpp batch_property_test.cpp batch_test.cpp bound_table_test.cpp carry_test.cpp extremes_test.cpp
            features_test.cpp formula_test.cpp kernel_test.cpp kinds_test.cpp long_history_test.cpp plain_inputs.cpp
            plain_mind.cpp plain_scorer.cpp positions_test.cpp property_test.cpp reload_test.cpp rules_test.cpp
            slips_test.cpp steps_test.cpp
    LIBRARIES reckon::reasoning reckon::serialization test_support heap_counter)
