reckon_add_test(why SOURCES report_test.cpp why_not_test.cpp LIBRARIES reckon::reasoning test_support)

if(TARGET reckon)
    reckon_add_test(why_commands SOURCES commands_test.cpp LIBRARIES reckon_cli)
    reckon_use_headers(test_why_commands HEADER nlohmann/json.hpp PACKAGE nlohmann-json3-dev)
endif()
