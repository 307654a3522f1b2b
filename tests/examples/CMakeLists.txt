if(NOT TARGET examples_common)
    return()
endif()

reckon_add_test(examples PROGRAM examples
    SOURCES companion_test.cpp resident_test.cpp shooter_test.cpp squad_test.cpp story_test.cpp
    LIBRARIES examples_companion examples_resident examples_shooter examples_squad
)

foreach(name companion resident shooter squad)
    add_test(NAME example_${name}_runs COMMAND example-${name})
    if(TARGET reckon)
        add_test(NAME example_${name}_has_no_warnings
                 COMMAND reckon check --strict ${PROJECT_SOURCE_DIR}/examples/${name}/${name}.toml)
    endif()
endforeach()

if(TARGET reckon)
    set(shooter ${PROJECT_SOURCE_DIR}/examples/shooter)
    add_test(NAME example_shooter_scenarios COMMAND reckon test ${shooter}/shooter.toml ${shooter}/tests)
endif()
