reckon_add_library(brain
    src/brain.cpp
    src/brain_data.cpp
    src/changes.cpp
    src/chooser.cpp
    src/clock.cpp
    src/endings.cpp
    src/explain.cpp
    src/history.cpp
    src/history_input.cpp
    src/refusal.cpp
    src/restore.cpp
    src/restraints.cpp
    src/scorer.cpp
    src/senses.cpp
    src/senses_access.cpp
    src/set_aside.cpp
    src/sifter.cpp
    src/state.cpp
    src/think.cpp
    src/words.cpp
    src/workspace.cpp
    src/fault_guard.cpp
    src/profile.cpp
    src/scheduler.cpp
    src/squad.cpp
    src/squad_claims.cpp
)
target_link_libraries(reckon_brain PUBLIC reckon::behaviors)

# As one unit, a think's many small functions are inlined into each other (see src/inlining.hpp).
set_source_files_properties(src/brain.cpp src/chooser.cpp src/endings.cpp src/history.cpp src/history_input.cpp
    src/restraints.cpp src/scorer.cpp src/senses_access.cpp src/sifter.cpp src/think.cpp src/workspace.cpp PROPERTIES UNITY_GROUP think)
# Vectorized copies of small structs stall on the scalar stores that have just filled them.
target_compile_options(reckon_brain PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition -fno-tree-slp-vectorize>)
