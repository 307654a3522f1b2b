# The programs fuzz_<name>, which scripts/fuzz runs. Without libFuzzer, these targets only tell the lint and editors how
# to read the sources.
add_library(fuzz_use STATIC EXCLUDE_FROM_ALL use.cpp)
reckon_configure_test(fuzz_use)
target_link_libraries(fuzz_use PUBLIC reckon::reasoning test_support)

add_executable(fuzz_seeds EXCLUDE_FROM_ALL seeds.cpp)
reckon_configure_test(fuzz_seeds reckon::serialization test_support)

# reckon_add_fuzzer(<name> [<library>...]) for <name>.cpp
function(reckon_add_fuzzer name)
    add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${name}.cpp)
    reckon_configure_test(fuzz_${name} fuzz_use ${ARGN})
    if(RECKON_FUZZ)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    endif()
endfunction()

foreach(name definition formula scenario snapshot recording)
    reckon_add_fuzzer(${name})
endforeach()
reckon_add_fuzzer(link reckon::link)
