reckon_add_library(link
    src/channel.cpp
    src/client_session.cpp
    src/desk.cpp
    src/feed.cpp
    src/feeds.cpp
    src/link.cpp
    src/link_address.cpp
    src/link_client.cpp
    src/listener.cpp
    src/new_inputs.cpp
    src/server_session.cpp
    src/wire.cpp
)
find_package(Threads REQUIRED)
target_link_libraries(reckon_link PUBLIC reckon::serialization PRIVATE Threads::Threads)
if(WIN32)
    target_link_libraries(reckon_link PRIVATE ws2_32 mswsock)
endif()
reckon_use_headers(reckon_link HEADER asio.hpp PACKAGE libasio-dev)
reckon_use_headers(reckon_link HEADER cereal/cereal.hpp PACKAGE libcereal-dev)
reckon_optimize_lightly(reckon_link)
# Asio, and with it Windows' macros, stay out of the protocol's unit.
set_source_files_properties(src/channel.cpp src/link_client.cpp src/listener.cpp PROPERTIES UNITY_GROUP sockets)
