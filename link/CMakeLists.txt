reckon_add_library(link
    src/channel.cpp
    src/client_session.cpp
    src/client_stream.cpp
    src/client_streams.cpp
    src/edit_queue.cpp
    src/handshake.cpp
    src/link.cpp
    src/link_address.cpp
    src/link_changes.cpp
    src/link_client.cpp
    src/listener.cpp
    src/secure_client.cpp
    src/secure_server.cpp
    src/server_session.cpp
    src/tls.cpp
    src/token_file.cpp
    src/wire.cpp
)
find_package(Threads REQUIRED)
target_link_libraries(reckon_link PUBLIC reckon::serialization PRIVATE Threads::Threads)
if(WIN32)
    target_link_libraries(reckon_link PRIVATE ws2_32 mswsock)
endif()
reckon_use_headers(reckon_link HEADER asio.hpp PACKAGE libasio-dev)
reckon_use_headers(reckon_link HEADER cereal/cereal.hpp PACKAGE libcereal-dev)

if(NOT TARGET OpenSSL::SSL)
    if(PROJECT_IS_TOP_LEVEL AND NOT DEFINED OPENSSL_USE_STATIC_LIBS)
        # The tools prefer static libraries, so that an installed copy runs where they are not installed.
        list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES ${CMAKE_STATIC_LIBRARY_SUFFIX})
    endif()
    find_package(OpenSSL 3 QUIET)
endif()
if(TARGET OpenSSL::SSL)
    target_link_libraries(reckon_link PRIVATE OpenSSL::SSL OpenSSL::Crypto)
else()
    reckon_report_missing(reckon_link NEEDS "OpenSSL 3" PACKAGE libssl-dev VARIABLE OPENSSL_ROOT_DIR)
endif()

reckon_optimize_lightly(reckon_link)
# Asio and OpenSSL, and with them Windows' macros, stay out of the protocol's unit.
set_source_files_properties(src/channel.cpp src/link_client.cpp src/listener.cpp PROPERTIES UNITY_GROUP sockets)
set_source_files_properties(src/tls.cpp PROPERTIES UNITY_GROUP tls)
reckon_use_fmt(reckon_link)
