if(NOT TARGET reckon)
    return()
endif()

reckon_add_test(fit PROGRAM commands SOURCES fit_command_test.cpp fit_model_test.cpp LIBRARIES reckon_cli test_support)
