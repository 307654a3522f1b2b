reckon_add_library(base src/duration_input.cpp src/result.cpp src/text.cpp)
