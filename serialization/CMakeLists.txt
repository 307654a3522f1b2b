reckon_add_library(serialization
    src/cascades.cpp
    src/comments.cpp
    src/definition_document.cpp
    src/definition_draft.cpp
    src/definition_file.cpp
    src/definition_text.cpp
    src/duration_input.cpp
    src/flight/flight_file.cpp
    src/flight/flight_folder.cpp
    src/flight/flight_recorder.cpp
    src/flight/flight_writer.cpp
    src/flight/think_ring.cpp
    src/flight/trigger_watch.cpp
    src/input_file.cpp
    src/json_fields.cpp
    src/json_input.cpp
    src/merge_spec.cpp
    src/migrate.cpp
    src/parse_spec.cpp
    src/read_consideration.cpp
    src/read_spec.cpp
    src/scenario_line.cpp
    src/scenario_player.cpp
    src/scenario_reader.cpp
    src/spec_place.cpp
    src/splice/arrange.cpp
    src/splice/insertion.cpp
    src/splice/origins.cpp
    src/splice/patch.cpp
    src/splice/piece.cpp
    src/splice/written.cpp
    src/stored/annotation_index.cpp
    src/stored/aside_file.cpp
    src/stored/chunk_reader.cpp
    src/stored/damage_log.cpp
    src/stored/definition_table.cpp
    src/stored/envelope.cpp
    src/stored/file_kind.cpp
    src/stored/file_system_posix.cpp
    src/stored/file_system_windows.cpp
    src/stored/portable.cpp
    src/stored/read_snapshot_text.cpp
    src/stored/record_writing.cpp
    src/stored/recorder.cpp
    src/stored/recording.cpp
    src/stored/recording_encoder.cpp
    src/stored/recording_file.cpp
    src/stored/recording_index.cpp
    src/stored/recording_parser.cpp
    src/stored/recording_stream.cpp
    src/stored/refusal_run.cpp
    src/stored/snapshot.cpp
    src/stored/snapshot_fields.cpp
    src/stored/state_blob.cpp
    src/stored/state_codec.cpp
    src/stored/think_codec.cpp
    src/stored/write_snapshot_text.cpp
    src/text_input.cpp
    src/toml_counts.cpp
    src/toml_field.cpp
    src/toml_syntax.cpp
    src/toml_text.cpp
    src/toml_tree.cpp
    src/upgrade.cpp
    src/write_spec.cpp
)
find_package(Threads REQUIRED)
target_link_libraries(reckon_serialization PUBLIC reckon::brain PRIVATE Threads::Threads)
reckon_use_headers(reckon_serialization HEADER toml++/toml.h PACKAGE libtomlplusplus-dev)
reckon_use_headers(reckon_serialization HEADER nlohmann/json.hpp PACKAGE nlohmann-json3-dev)
reckon_use_headers(reckon_serialization HEADER cereal/cereal.hpp PACKAGE libcereal-dev)
reckon_use_headers(reckon_serialization HEADER xxhash.h PACKAGE libxxhash-dev)
# A server that only loads definitions then links none of what stores thinks.
get_target_property(stored reckon_serialization SOURCES)
list(FILTER stored INCLUDE REGEX "^src/(stored|flight)/")
list(FILTER stored EXCLUDE REGEX "aside_file|envelope|file_kind|file_system") # Definitions need these too.
set_source_files_properties(${stored} PROPERTIES UNITY_GROUP stored)
# Each holds a whole third-party parser, which is slow to compile and seldom changes.
set_source_files_properties(src/json_input.cpp src/toml_tree.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The macros of windows.h stay out of the other sources.
set_source_files_properties(src/stored/file_system_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
