reckon_add_test(link PROGRAM threads SOURCES game.cpp edits_test.cpp guards_test.cpp handshake_test.cpp marks_test.cpp
                                             sockets_test.cpp stream_test.cpp token_file_test.cpp
                LIBRARIES reckon::link LABELS threads)
# handshake_test.cpp plays a server that has a certificate.
if(NOT TARGET OpenSSL::SSL)
    find_package(OpenSSL 3 REQUIRED)
endif()
target_link_libraries(test_threads PRIVATE OpenSSL::SSL)

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT RECKON_SANITIZER)
    # Part of the link, as it is built in the subdirectory of a host that compiles its own Asio separately.
    add_library(link_in_asio_host OBJECT ${PROJECT_SOURCE_DIR}/link/src/channel.cpp)
    reckon_configure_test(link_in_asio_host reckon::link)
    reckon_use_headers(link_in_asio_host HEADER asio.hpp PACKAGE libasio-dev)
    target_compile_definitions(link_in_asio_host PRIVATE ASIO_SEPARATE_COMPILATION ASIO_DYN_LINK ASIO_NO_EXCEPTIONS)
    add_test(NAME link_symbols COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/symbols_test.sh ${CMAKE_NM}
                                       $<TARGET_FILE:reckon_link> $<TARGET_OBJECTS:link_in_asio_host>)
endif()

if(TARGET reckon)
    reckon_add_test(link_attach PROGRAM commands SOURCES attach_test.cpp LIBRARIES reckon_cli)
endif()

if(UNIX AND TARGET reckon AND TARGET reckon-arena)
    add_test(NAME link_process COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/process_test.sh
                                       $<TARGET_FILE:reckon-arena> $<TARGET_FILE:reckon>)
endif()

if(UNIX AND PROJECT_IS_TOP_LEVEL AND RECKON_INSTALL AND NOT RECKON_SANITIZER)
    # The test builds this host elsewhere. The target only tells the lint and editors how.
    add_library(link_installed_host OBJECT EXCLUDE_FROM_ALL installed/host.cpp)
    reckon_configure_test(link_installed_host reckon::link)
    add_test(NAME link_installed COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/installed_test.sh ${CMAKE_COMMAND}
        ${PROJECT_BINARY_DIR} $<CONFIG> -G ${CMAKE_GENERATOR} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
        -DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS})
    set_tests_properties(link_installed PROPERTIES LABELS packaging RESOURCE_LOCK install_manifest)
endif()
