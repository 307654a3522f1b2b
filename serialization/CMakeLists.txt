reckon_add_library(serialization
    src/cascades.cpp
    src/definition_file.cpp
    src/duration_input.cpp
    src/parse_spec.cpp
    src/read_consideration.cpp
    src/read_spec.cpp
    src/spec_place.cpp
    src/text_input.cpp
    src/toml_field.cpp
    src/toml_syntax.cpp
    src/toml_text.cpp
    src/toml_tree.cpp
    src/write_spec.cpp
)
target_link_libraries(reckon_serialization PUBLIC reckon::behaviors)
reckon_use_headers(reckon_serialization HEADER toml++/toml.h PACKAGE libtomlplusplus-dev)
