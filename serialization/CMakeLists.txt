reckon_add_library(serialization
    src/duration_input.cpp
    src/text_input.cpp
)
target_link_libraries(reckon_serialization PUBLIC reckon::behaviors)
