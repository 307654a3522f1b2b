reckon_add_library(reasoning
    src/describe_consideration.cpp
    src/describe_difference.cpp
    src/describe_think.cpp
    src/lint/allows.cpp
    src/lint/curve_bounds.cpp
    src/lint/gate_bounds.cpp
    src/lint/lint.cpp
    src/lint/priorities.cpp
    src/lint/rivals.cpp
    src/lint/similar_names.cpp
    src/lint/unused.cpp
    src/lint/viability.cpp
    src/regression/assumptions.cpp
    src/regression/bot_past.cpp
    src/regression/carry.cpp
    src/regression/cause.cpp
    src/regression/definition_mapping.cpp
    src/regression/describe_diff.cpp
    src/regression/diff.cpp
    src/regression/edits.cpp
    src/regression/expectations.cpp
    src/regression/find_tests.cpp
    src/regression/lazy_unknowns.cpp
    src/regression/past_failures.cpp
    src/regression/past_pauses.cpp
    src/regression/possible_states.cpp
    src/regression/run_test.cpp
    src/regression/score_edits.cpp
    src/regression/snapshot_comments.cpp
    src/regression/tally.cpp
    src/regression/unmet.cpp
    src/regression/unrecorded.cpp
    src/regression/unseen_stops.cpp
    src/report/blocker_sampler.cpp
    src/report/describe_report.cpp
    src/report/input_watch.cpp
    src/report/loop_tally.cpp
    src/report/reporter.cpp
    src/what_if.cpp
    src/why/boundary.cpp
    src/why/describe_why_not.cpp
    src/why/input_remedies.cpp
    src/why/probes.cpp
    src/why/trial.cpp
    src/why/wait_remedy.cpp
    src/why/weight_remedy.cpp
    src/why/why_not.cpp
)
target_link_libraries(reckon_reasoning PUBLIC reckon::brain reckon::serialization)
reckon_optimize_lightly(reckon_reasoning)
if(NOT RECKON_SANITIZER)
    # These two run for each recorded think.
    set_source_files_properties(src/regression/definition_mapping.cpp src/regression/diff.cpp PROPERTIES
        COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O3>)
endif()
reckon_use_fmt(reckon_reasoning)
