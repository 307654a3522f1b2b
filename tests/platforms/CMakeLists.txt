# scripts/platforms builds these programs elsewhere, through host/. Here they run on this platform alone.
add_executable(platform_record record.cpp)
reckon_configure_test(platform_record reckon::serialization test_support)
add_executable(platform_replay replay.cpp)
reckon_configure_test(platform_replay reckon::serialization)

add_test(NAME platform_records COMMAND platform_record random.recording)
add_test(NAME platform_replays COMMAND platform_replay random.recording copy.recording)
add_test(NAME platform_notices_rounding COMMAND platform_replay random.recording rounded.recording --round-up)
set_tests_properties(platform_records PROPERTIES FIXTURES_SETUP random_recording)
set_tests_properties(platform_replays platform_notices_rounding PROPERTIES FIXTURES_REQUIRED random_recording)
set_tests_properties(platform_notices_rounding PROPERTIES PASS_REGULAR_EXPRESSION "^[a-z0-9]+ 10000 [1-9]")

# Only to tell the lint and editors how to read these.
add_library(platform_eigen_user OBJECT EXCLUDE_FROM_ALL host/eigen_user.cpp)
reckon_configure_test(platform_eigen_user)
reckon_use_headers(platform_eigen_user HEADER Eigen/Core PACKAGE libeigen3-dev SUFFIXES eigen3)
add_library(platform_no_zstd OBJECT EXCLUDE_FROM_ALL host/no_zstd.cpp)
reckon_configure_test(platform_no_zstd)
reckon_use_headers(platform_no_zstd HEADER zstd.h PACKAGE libzstd-dev)
