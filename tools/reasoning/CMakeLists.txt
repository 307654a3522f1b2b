reckon_add_library(reasoning
    src/behavior_condition.cpp
    src/conditions.cpp
    src/describe_consideration.cpp
    src/describe_difference.cpp
    src/describe_think.cpp
    src/expectations.cpp
    src/fit/consideration_numbers.cpp
    src/fit/fit.cpp
    src/fit/fit_judge.cpp
    src/fit/fit_tests.cpp
    src/fit/formula_limits.cpp
    src/fit/goals.cpp
    src/fit/line_search.cpp
    src/fit/moved_parts.cpp
    src/fit/number_locks.cpp
    src/fit/number_scale.cpp
    src/fit/numbers.cpp
    src/fit/search.cpp
    src/fit/think_model.cpp
    src/fit/think_model_builder.cpp
    src/fit/unfit_reason.cpp
    src/formula_reads.cpp
    src/hunt/aim.cpp
    src/hunt/criteria.cpp
    src/hunt/formula_distance.cpp
    src/hunt/hunt.cpp
    src/hunt/input_uses.cpp
    src/hunt/mutator.cpp
    src/hunt/shrink.cpp
    src/hunt/sketch.cpp
    src/hunt/sketch_player.cpp
    src/hunt/sketch_text.cpp
    src/hunt/space.cpp
    src/lint/allows.cpp
    src/lint/curve_bounds.cpp
    src/lint/formula_bounds.cpp
    src/lint/gate_bounds.cpp
    src/lint/kinds.cpp
    src/lint/lint.cpp
    src/lint/priorities.cpp
    src/lint/rivals.cpp
    src/lint/similar_names.cpp
    src/lint/unused.cpp
    src/lint/viability.cpp
    src/regression/assumptions.cpp
    src/regression/bot_past.cpp
    src/regression/broken_rule_tally.cpp
    src/regression/carry.cpp
    src/regression/cause.cpp
    src/regression/definition_mapping.cpp
    src/regression/describe_diff.cpp
    src/regression/diff.cpp
    src/regression/edited_defaults.cpp
    src/regression/edited_steps.cpp
    src/regression/edits.cpp
    src/regression/expected_behaviors.cpp
    src/regression/expected_decision.cpp
    src/regression/find_tests.cpp
    src/regression/input_edits.cpp
    src/regression/input_mapping.cpp
    src/regression/judge_scenario.cpp
    src/regression/lazy_unknowns.cpp
    src/regression/node_reads.cpp
    src/regression/past_failures.cpp
    src/regression/past_lapses.cpp
    src/regression/past_pauses.cpp
    src/regression/possible_states.cpp
    src/regression/ruled_out.cpp
    src/regression/run_test.cpp
    src/regression/score_edits.cpp
    src/regression/snapshot_comments.cpp
    src/regression/tally.cpp
    src/regression/unmet.cpp
    src/regression/unrecorded.cpp
    src/regression/unseen_stops.cpp
    src/find/describe_match.cpp
    src/find/find.cpp
    src/find/match_queue.cpp
    src/find/search_names.cpp
    src/find/search_plan.cpp
    src/find/searched_think.cpp
    src/find/think_judge.cpp
    src/report/blocker_sampler.cpp
    src/report/claim_watch.cpp
    src/report/clamping.cpp
    src/report/compare.cpp
    src/report/describe_report.cpp
    src/report/input_watch.cpp
    src/report/length_tally.cpp
    src/report/loop_tally.cpp
    src/report/mark_tally.cpp
    src/report/refusal_tally.cpp
    src/report/reporter.cpp
    src/report/rule_tally.cpp
    src/rules.cpp
    src/target_names.cpp
    src/think_values.cpp
    src/what_if.cpp
    src/why/boundary.cpp
    src/why/causes.cpp
    src/why/describe_why_not.cpp
    src/why/formula_probes.cpp
    src/why/input_remedies.cpp
    src/why/kind_remedies.cpp
    src/why/probes.cpp
    src/why/ranking.cpp
    src/why/relevant_inputs.cpp
    src/why/score_steps.cpp
    src/why/shortfall.cpp
    src/why/trial.cpp
    src/why/wait_remedy.cpp
    src/why/weight_remedy.cpp
    src/why/why_not.cpp
)
target_link_libraries(reckon_reasoning PUBLIC reckon::brain reckon::serialization)
reckon_optimize_lightly(reckon_reasoning)
if(NOT RECKON_SANITIZER)
    # These run for each recorded think.
    set_source_files_properties(src/regression/definition_mapping.cpp src/regression/diff.cpp
        src/regression/input_mapping.cpp PROPERTIES
        COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O3>)
endif()
reckon_use_fmt(reckon_reasoning)

# A unit of its own: the rest is big enough. The models are the inner loop of its search.
get_target_property(fit_sources reckon_reasoning SOURCES)
list(FILTER fit_sources INCLUDE REGEX "^src/fit/")
set_source_files_properties(${fit_sources} PROPERTIES UNITY_GROUP fit)
if(NOT RECKON_SANITIZER)
    set_source_files_properties(src/fit/think_model.cpp PROPERTIES
        COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O2>)
endif()
