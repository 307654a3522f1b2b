reckon_add_test(behaviors PROGRAM thinking SOURCES resolve_test.cpp validate_test.cpp LIBRARIES reckon::behaviors)
