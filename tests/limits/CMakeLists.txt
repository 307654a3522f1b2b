# A sanitizer reserves terabytes of addresses, so it cannot run under the cap.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR RECKON_SANITIZER OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    return()
endif()

reckon_add_test(limits SOURCES stored_limits_test.cpp text_limits_test.cpp LIBRARIES reckon::serialization heap_counter)
