# For scripts/sanitize and scripts/fuzz: builds all of Reckon under the sanitizer that RECKON_SANITIZER names.
#
# Instrumented code takes three times as long to compile with optimization, so only the libraries in sanitized_hot,
# where the tests spend their time, get it.
# RECKON_FUZZ holds the flags with which the libraries tell libFuzzer what an input reached.
if(RECKON_SANITIZER STREQUAL "address")
    set(sanitized_hot base considerations brain serialization arena)
    if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
        # Edges are all that the seeded run needs.
        set(RECKON_FUZZ -fsanitize-coverage=inline-8bit-counters,pc-table)
    endif()
elseif(RECKON_SANITIZER STREQUAL "fuzzer")
    set(sanitized_hot base considerations behaviors brain serialization reasoning link)
    set(RECKON_FUZZ -fsanitize=fuzzer-no-link)
elseif(RECKON_SANITIZER STREQUAL "thread")
    set(sanitized_hot considerations)
else()
    message(FATAL_ERROR "RECKON_SANITIZER is '${RECKON_SANITIZER}'; it must be address, fuzzer, thread or empty.")
endif()
list(TRANSFORM sanitized_hot PREPEND reckon_)

if(RECKON_SANITIZER STREQUAL "thread")
    set(sanitizers -fsanitize=thread)
else()
    set(sanitizers -fsanitize=address,undefined)
    add_compile_options(-fno-sanitize-recover=all
        $<$<CXX_COMPILER_ID:Clang>:-fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/ubsan-ignorelist.txt>)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
add_compile_options(${sanitizers} -g1 -fno-omit-frame-pointer)
add_link_options(${sanitizers})
add_compile_definitions(RECKON_SANITIZED)

function(reckon_configure_sanitized target)
    if(target MATCHES "^reckon_kernel_")
        target_compile_options(${target} PRIVATE -O2)
        if(NOT RECKON_SANITIZER STREQUAL "thread")
            # UBSan keeps each of its thousands of inlined temporaries in memory, and it then takes minutes to compile.
            target_compile_options(${target} PRIVATE -fno-sanitize=undefined -fno-sanitize-address-use-after-scope)
        endif()
    elseif(target IN_LIST sanitized_hot)
        target_compile_options(${target} PRIVATE -O1)
    else()
        target_compile_options(${target} PRIVATE -O0)
        set_property(GLOBAL APPEND PROPERTY RECKON_PRECOMPILED_TARGETS ${target})
    endif()
endfunction()
