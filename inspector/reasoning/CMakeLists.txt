reckon_add_library(reasoning
    src/warning.cpp
)
target_link_libraries(reckon_reasoning PUBLIC reckon::behaviors)
