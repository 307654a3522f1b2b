reckon_add_library(reasoning
    src/describe_consideration.cpp
    src/describe_think.cpp
    src/lint/allows.cpp
    src/lint/curve_bounds.cpp
    src/lint/gate_bounds.cpp
    src/lint/levels.cpp
    src/lint/lint.cpp
    src/lint/rivals.cpp
    src/lint/unused.cpp
    src/lint/viability.cpp
)
target_link_libraries(reckon_reasoning PUBLIC reckon::brain reckon::serialization)
