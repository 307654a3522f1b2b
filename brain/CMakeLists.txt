reckon_add_library(brain
    src/batch/batch.cpp
    src/batch/batch_check.cpp
    src/batch/chunk_columns.cpp
    src/batch/chunk_products.cpp
    src/batch/lazy_columns.cpp
    src/batch/row_multiplier.cpp
    src/batch/row_senses.cpp
    src/batch/sure_questions.cpp
    src/batch/think_many.cpp
    src/bindings.cpp
    src/brain.cpp
    src/input_values.cpp
    src/server/claim_rules.cpp
    src/server/fault_guard.cpp
    src/server/profile.cpp
    src/server/scheduler.cpp
    src/server/squad.cpp
    src/server/squad_claims.cpp
    src/server/trouble_detector.cpp
    src/state/brain_data.cpp
    src/state/carry.cpp
    src/state/carry_by_position.cpp
    src/state/carry_tables.cpp
    src/state/changes.cpp
    src/state/clock.cpp
    src/state/endings.cpp
    src/state/flaws.cpp
    src/state/history.cpp
    src/state/indexed_list.cpp
    src/state/kind.cpp
    src/state/name_finder.cpp
    src/state/pauses.cpp
    src/state/restore.cpp
    src/state/set_aside.cpp
    src/state/state.cpp
    src/state/state_changes.cpp
    src/state/steps.cpp
    src/think/brain_think.cpp
    src/think/chooser.cpp
    src/think/claims.cpp
    src/think/culler.cpp
    src/think/evaluator.cpp
    src/think/evaluator_text.cpp
    src/think/explain.cpp
    src/think/fallbacks.cpp
    src/think/grace.cpp
    src/think/history_input.cpp
    src/think/positions.cpp
    src/think/reading.cpp
    src/think/refusal.cpp
    src/think/restraints.cpp
    src/think/scorer.cpp
    src/think/scorer_questions.cpp
    src/think/senses.cpp
    src/think/senses_access.cpp
    src/think/senses_values.cpp
    src/think/think.cpp
    src/think/workspace.cpp
    src/words.cpp
)
target_link_libraries(reckon_brain PUBLIC reckon::behaviors)

# As one unit, a think's many small functions are inlined into each other (see include/reckon/internal/inlining.hpp).
set_source_files_properties(
    src/batch/think_many.cpp src/state/endings.cpp src/state/history.cpp src/think/brain_think.cpp src/think/chooser.cpp
    src/think/claims.cpp src/think/culler.cpp src/think/evaluator.cpp src/think/history_input.cpp src/think/restraints.cpp
    src/think/scorer.cpp src/think/scorer_questions.cpp src/think/senses_access.cpp src/think/think.cpp
    src/think/workspace.cpp PROPERTIES UNITY_GROUP think)
# Vectorized copies of small structs stall on the scalar stores that have just filled them.
target_compile_options(reckon_brain PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition -fno-tree-slp-vectorize>)
