reckon_add_test(scenario SOURCES scenario_test.cpp LIBRARIES reckon::serialization)
