# Random definitions and worlds for the property tests.
add_library(test_support STATIC plain_formula.cpp random_format_2.cpp random_formulas.cpp random_spec.cpp
    random_world.cpp)
reckon_configure(test_support)
target_link_libraries(test_support PUBLIC reckon::brain)
target_compile_options(test_support PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

# Replaces operator new in the program that links it.
add_library(heap_counter OBJECT heap_counter.cpp)
reckon_configure(heap_counter)
