reckon_add_library(base src/result.cpp src/text.cpp)
