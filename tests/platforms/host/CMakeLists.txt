# A server in miniature that has Reckon as a subdirectory. scripts/platforms builds it with each compiler.
cmake_minimum_required(VERSION 3.22)
project(host LANGUAGES CXX)

if(CMAKE_CROSSCOMPILING)
    # reckon_link is only compiled here, and finds OpenSSL's headers beside Asio's.
    add_library(OpenSSL::SSL INTERFACE IMPORTED)
    add_library(OpenSSL::Crypto INTERFACE IMPORTED)
endif()
# Debian has no zstd for the cross compilers. Every platform gets the same stand-in, so that their bytes compare.
find_path(RECKON_ZSTD_INCLUDE_DIR zstd.h REQUIRED)
add_library(no_zstd STATIC no_zstd.cpp)
target_include_directories(no_zstd SYSTEM PRIVATE ${RECKON_ZSTD_INCLUDE_DIR})
add_library(reckon_zstd::library ALIAS no_zstd)
add_subdirectory(../../.. reckon)

if(CARELESS)
    find_package(Eigen3 REQUIRED NO_MODULE)
    add_executable(replay eigen_user.cpp ../replay.cpp)
    target_link_libraries(replay PRIVATE Eigen3::Eigen)
else()
    add_executable(replay ../replay.cpp)
endif()
target_link_libraries(replay PRIVATE reckon::serialization)

file(GLOB random_sources ../../support/random_*.cpp)
add_executable(record EXCLUDE_FROM_ALL ../record.cpp ../../support/plain_formula.cpp ${random_sources})
target_include_directories(record PRIVATE ../../..)
target_link_libraries(record PRIVATE reckon::serialization)
