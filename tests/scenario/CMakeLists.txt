reckon_add_test(scenario PROGRAM files SOURCES scenario_test.cpp LIBRARIES reckon::serialization)
