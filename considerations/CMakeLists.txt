reckon_add_library(considerations src/consideration.cpp src/result.cpp src/text.cpp)
