find_path(RECKON_UTF8PROC_INCLUDE_DIR utf8proc.h DOC "The folder that holds utf8proc.h")
find_library(RECKON_UTF8PROC_LIBRARY utf8proc DOC "The utf8proc library")
mark_as_advanced(RECKON_UTF8PROC_INCLUDE_DIR RECKON_UTF8PROC_LIBRARY)
if(NOT RECKON_UTF8PROC_INCLUDE_DIR OR NOT RECKON_UTF8PROC_LIBRARY)
    message(FATAL_ERROR "The reckon command needs utf8proc, which was not found. Install the Debian package "
                        "libutf8proc-dev, or set RECKON_BUILD_TOOLS to OFF, and run cmake again.")
endif()

# All of the command but main, so that tests can run it in their own process.
add_library(reckon_cli STATIC
    src/attach.cpp
    src/attach_record.cpp
    src/attachment.cpp
    src/bindings.cpp
    src/bindings/cpp_header.cpp
    src/bindings/cpp_names.cpp
    src/bindings/cpp_text.cpp
    src/bindings/csharp_names.cpp
    src/bindings/csharp_source.cpp
    src/bindings/java_source.cpp
    src/bindings/lua_source.cpp
    src/bindings/source_text.cpp
    src/bot_timeline.cpp
    src/check.cpp
    src/command_line.cpp
    src/diff.cpp
    src/diff_output.cpp
    src/explanation_text.cpp
    src/find.cpp
    src/hunt_output.cpp
    src/fit.cpp
    src/fit_output.cpp
    src/json.cpp
    src/junit.cpp
    src/pick_think.cpp
    src/progress.cpp
    src/report.cpp
    src/report_comparison.cpp
    src/report_json.cpp
    src/report_text.cpp
    src/run.cpp
    src/show.cpp
    src/show_recording.cpp
    src/snapshot.cpp
    src/snapshot_output.cpp
    src/stated_expectations.cpp
    src/table.cpp
    src/test.cpp
    src/think_json.cpp
    src/timeline.cpp
    src/upgrade.cpp
    src/why.cpp
    src/why_answer.cpp
    src/why_not_output.cpp
)
reckon_configure(reckon_cli)
reckon_optimize_lightly(reckon_cli)
reckon_use_fmt(reckon_cli)
target_include_directories(reckon_cli PUBLIC include)
reckon_use_headers(reckon_cli HEADER CLI/CLI.hpp PACKAGE libcli11-dev)
reckon_use_headers(reckon_cli HEADER nlohmann/json.hpp PACKAGE nlohmann-json3-dev)
target_include_directories(reckon_cli SYSTEM PRIVATE ${RECKON_UTF8PROC_INCLUDE_DIR})
target_link_libraries(reckon_cli PUBLIC reckon::link reckon::reasoning PRIVATE ${RECKON_UTF8PROC_LIBRARY})
# Parsing a command line is never slow, and CLI11 takes several times as long to compile with optimization.
set_source_files_properties(src/command_line.cpp PROPERTIES COMPILE_DEFINITIONS RECKON_VERSION="${PROJECT_VERSION}"
                                                            COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

add_executable(reckon src/main.cpp)
add_executable(reckon::reckon ALIAS reckon)
reckon_configure(reckon)
reckon_use_utf8(reckon)
target_link_libraries(reckon PRIVATE reckon_cli)
