reckon_add_library(brain
    src/brain.cpp
    src/changes.cpp
    src/chooser.cpp
    src/explain.cpp
    src/history.cpp
    src/history_input.cpp
    src/restore.cpp
    src/restraints.cpp
    src/scorer.cpp
    src/senses.cpp
    src/state.cpp
    src/think.cpp
    src/words.cpp
    src/workspace.cpp
)
target_link_libraries(reckon_brain PUBLIC reckon::behaviors)
