reckon_add_library(serialization
    src/definition/cascades.cpp
    src/definition/definition_file.cpp
    src/definition/host_model_text.cpp
    src/definition/includes.cpp
    src/definition/joined_document.cpp
    src/definition/key_advice.cpp
    src/definition/migrate.cpp
    src/definition/parse_spec.cpp
    src/definition/read_behavior.cpp
    src/definition/read_consideration.cpp
    src/definition/read_inputs.cpp
    src/definition/read_spec.cpp
    src/definition/spec_location.cpp
    src/definition/text_cursor.cpp
    src/definition/toml_field.cpp
    src/definition/toml_syntax.cpp
    src/definition/toml_text.cpp
    src/definition/toml_tree.cpp
    src/definition/write_spec.cpp
    src/edit/arrange.cpp
    src/edit/comments.cpp
    src/edit/definition_document.cpp
    src/edit/definition_draft.cpp
    src/edit/definition_text.cpp
    src/edit/file_parts.cpp
    src/edit/insertion.cpp
    src/edit/merge_spec.cpp
    src/edit/origins.cpp
    src/edit/patch.cpp
    src/edit/source_value.cpp
    src/edit/spec_changes.cpp
    src/edit/syntax_tree.cpp
    src/edit/upgrade.cpp
    src/files/aside_file.cpp
    src/files/encoding.cpp
    src/files/file_kind.cpp
    src/files/file_system_posix.cpp
    src/files/file_system_windows.cpp
    src/files/input_file.cpp
    src/files/replace_files.cpp
    src/files/text_input.cpp
    src/flight/flight_file.cpp
    src/flight/flight_folder.cpp
    src/flight/flight_recorder.cpp
    src/flight/flight_writer.cpp
    src/flight/mark_ring.cpp
    src/flight/think_ring.cpp
    src/flight/trigger_watch.cpp
    src/scenario/expectation_input.cpp
    src/scenario/json_fields.cpp
    src/scenario/json_input.cpp
    src/scenario/scenario_line.cpp
    src/scenario/scenario_player.cpp
    src/scenario/scenario_reader.cpp
    src/scenario/scenario_senses.cpp
    src/scenario/scenario_squads.cpp
    src/scenario/scenario_values.cpp
    src/stored/annotation_index.cpp
    src/stored/chunk_queue.cpp
    src/stored/chunk_reader.cpp
    src/stored/damage_log.cpp
    src/stored/definition_numbers.cpp
    src/stored/definition_table.cpp
    src/stored/envelope.cpp
    src/stored/mark_record.cpp
    src/stored/packing.cpp
    src/stored/portable.cpp
    src/stored/read_snapshot_text.cpp
    src/stored/record_buffer.cpp
    src/stored/record_writing.cpp
    src/stored/recorder.cpp
    src/stored/recording.cpp
    src/stored/recording_encoder.cpp
    src/stored/recording_file.cpp
    src/stored/recording_index.cpp
    src/stored/recording_parser.cpp
    src/stored/recording_stream.cpp
    src/stored/recording_writer.cpp
    src/stored/refusal_run.cpp
    src/stored/relabel.cpp
    src/stored/senses_parts.cpp
    src/stored/snapshot.cpp
    src/stored/snapshot_fields.cpp
    src/stored/state_blob.cpp
    src/stored/state_changes_codec.cpp
    src/stored/state_codec.cpp
    src/stored/think_codec.cpp
    src/stored/think_decoder.cpp
    src/stored/think_encoder.cpp
    src/stored/think_seeker.cpp
    src/stored/value_changes.cpp
    src/stored/write_snapshot_text.cpp
)
find_package(Threads REQUIRED)
target_link_libraries(reckon_serialization PUBLIC reckon::brain PRIVATE Threads::Threads)
reckon_use_headers(reckon_serialization HEADER toml++/toml.h PACKAGE libtomlplusplus-dev)
reckon_use_headers(reckon_serialization HEADER nlohmann/json.hpp PACKAGE nlohmann-json3-dev)
reckon_use_headers(reckon_serialization HEADER utf8/checked.h PACKAGE libutfcpp-dev SUFFIXES utf8cpp)
reckon_use_headers(reckon_serialization HEADER cereal/cereal.hpp PACKAGE libcereal-dev)
reckon_use_headers(reckon_serialization HEADER xxhash.h PACKAGE libxxhash-dev)
reckon_use_headers(reckon_serialization HEADER zstd.h PACKAGE libzstd-dev)
if(PROJECT_IS_TOP_LEVEL)
    # The tools prefer static libraries, so that an installed copy runs where they are not installed.
    list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES ${CMAKE_STATIC_LIBRARY_SUFFIX})
endif()
include(${PROJECT_SOURCE_DIR}/cmake/Zstd.cmake)
if(TARGET reckon_zstd::library)
    target_link_libraries(reckon_serialization PRIVATE reckon_zstd::library)
else()
    reckon_report_missing(reckon_serialization NEEDS "the zstd library" PACKAGE libzstd-dev VARIABLE RECKON_ZSTD_LIBRARY)
endif()
# A server that only loads definitions then links none of what stores thinks.
get_target_property(stored reckon_serialization SOURCES)
list(FILTER stored INCLUDE REGEX "^src/(stored|flight)/")
list(FILTER stored EXCLUDE REGEX envelope) # Definitions need this too.
set_source_files_properties(${stored} PROPERTIES UNITY_GROUP stored)
# Each holds a whole third-party parser, which is slow to compile and seldom changes.
set_source_files_properties(src/scenario/json_input.cpp src/definition/toml_tree.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The macros of windows.h stay out of the other sources.
set_source_files_properties(src/files/file_system_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
reckon_use_fmt(reckon_serialization)
# In position-independent code GCC would otherwise not inline the encoder's small functions into each other.
target_compile_options(reckon_serialization PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
