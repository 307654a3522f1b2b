reckon_add_test(scenario PROGRAM files SOURCES first_attempts_test.cpp scenario_keys_test.cpp scenario_test.cpp LIBRARIES reckon::serialization)
