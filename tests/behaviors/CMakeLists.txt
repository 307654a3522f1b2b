reckon_add_test(behaviors SOURCES resolve_test.cpp validate_test.cpp LIBRARIES reckon::behaviors)
