if(NOT TARGET reckon)
    return()
endif()

# A definition that the manual shows must decide as its scenarios say, and give no warning.
function(reckon_add_manual_test name definition scenarios)
    reckon_add_regression_test(${name} DEFINITION ${definition} PATHS ${scenarios})
    add_test(NAME ${name}_warnings COMMAND reckon::reckon check --strict ${definition})
endfunction()

set(folder ${PROJECT_SOURCE_DIR}/tests/data/recipes)
file(GLOB definitions CONFIGURE_DEPENDS ${folder}/*.toml)
foreach(definition ${definitions})
    cmake_path(GET definition STEM name)
    reckon_add_manual_test(recipe_${name} ${definition} ${folder}/${name}.jsonl)
endforeach()

set(folder ${PROJECT_SOURCE_DIR}/examples/real_bot)
reckon_add_manual_test(real_bot ${folder}/guard.toml ${folder}/tests)
