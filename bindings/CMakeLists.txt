add_subdirectory(c)

# What scripts/bindings builds before it runs each binding's check.
if(PROJECT_IS_TOP_LEVEL AND TARGET reckon)
    add_custom_target(for_bindings)
    add_dependencies(for_bindings reckon_c reckon)
endif()
