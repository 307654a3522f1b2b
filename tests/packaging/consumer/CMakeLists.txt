# A game server in miniature, which gets Reckon in the way that METHOD names.
cmake_minimum_required(VERSION 3.22)
project(server LANGUAGES CXX)

# Like many game servers, it is built without exceptions. As a subproject, Reckon inherits that flag.
if(NOT MSVC)
    add_compile_options(-fno-exceptions)
endif()

function(global_settings result)
    set(settings "${CMAKE_BUILD_TYPE} $CACHE{CMAKE_BUILD_TYPE} ${CMAKE_CXX_FLAGS} $CACHE{CMAKE_CXX_FLAGS}")
    string(APPEND settings " ${CMAKE_CXX_STANDARD} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${CMAKE_MODULE_PATH}")
    set(${result} "${settings}" PARENT_SCOPE)
endfunction()

global_settings(before)
if(METHOD STREQUAL "subdirectory")
    add_subdirectory(third_party/reckon)
elseif(METHOD STREQUAL "fetch")
    # This host has an Eigen of its own, with a flag that Reckon must not take.
    add_library(own_eigen INTERFACE)
    add_library(Eigen3::Eigen ALIAS own_eigen)
    target_include_directories(own_eigen INTERFACE ${EIGEN_HEADERS})
    target_compile_options(own_eigen INTERFACE --not-for-reckon)
    include(FetchContent)
    # The same folders as above, so that a compiler cache serves both.
    FetchContent_Declare(reckon GIT_REPOSITORY "${URL}" GIT_TAG trial
        SOURCE_DIR ${PROJECT_SOURCE_DIR}/third_party/reckon BINARY_DIR ${PROJECT_BINARY_DIR}/third_party/reckon)
    FetchContent_MakeAvailable(reckon)
else()
    find_package(reckon 0.1 REQUIRED COMPONENTS brain serialization)
endif()
global_settings(after)

if(NOT before STREQUAL after)
    message(FATAL_ERROR "Reckon changed the host's settings from '${before}' to '${after}'")
endif()
get_target_property(options reckon::brain INTERFACE_COMPILE_OPTIONS)
if(options)
    message(FATAL_ERROR "Reckon gives the host the compiler options ${options}")
endif()

add_executable(in_code in_code.cpp)
target_link_libraries(in_code PRIVATE reckon::brain)

add_executable(from_file EXCLUDE_FROM_ALL from_file.cpp)
target_link_libraries(from_file PRIVATE reckon::brain reckon::serialization)

# The generator expression keeps a folder for the configuration out of the path.
set_target_properties(in_code from_file PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)
install(TARGETS in_code)

if(BINDINGS)
    add_executable(with_bindings with_bindings.cpp)
    target_link_libraries(with_bindings PRIVATE reckon::brain)
    reckon_add_bindings(with_bindings DEFINITION bot.toml)
    set_target_properties(with_bindings PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)
endif()

enable_testing()
if(NOT COMMAND reckon_add_regression_test)
    message(FATAL_ERROR "Reckon gives the host no reckon_add_regression_test")
elseif(TARGET reckon::reckon)
    reckon_add_regression_test(bot DEFINITION bot.toml PATHS hurt.jsonl JUNIT bot.xml)
endif()
