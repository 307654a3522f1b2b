reckon_add_library(behaviors
    src/compile.cpp
    src/definition.cpp
    src/formula.cpp
    src/policy.cpp
    src/preset.cpp
    src/resolve.cpp
    src/scoring_tables.cpp
    src/spec.cpp
    src/validate.cpp
    src/validate_consideration.cpp
    src/validate_curve.cpp
    src/validate_limits.cpp
    src/validate_priorities.cpp
    src/validate_report.cpp
)
target_link_libraries(reckon_behaviors PUBLIC reckon::considerations)
