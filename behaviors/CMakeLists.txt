reckon_add_library(behaviors
    src/spec.cpp
)
target_link_libraries(reckon_behaviors PUBLIC reckon::considerations)
