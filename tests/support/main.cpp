// A test program runs the tests of the sources named on its command line, such as tests/brain/api_test.cpp, or all.
#include <gtest/gtest.h>

#include <algorithm>
#include <iostream>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

namespace {

bool is_source(std::string_view file) {
    return file.ends_with(".cpp");
}

/// The filter that the user gave, less the tests of every other source. A test that a header defines belongs to no
/// source, so it is never left out.
std::string filter_for(const std::vector<std::string_view>& sources) {
    std::string filter = GTEST_FLAG_GET(filter);
    if (filter.find('-') == std::string::npos) {
        filter += '-';
    }
    const testing::UnitTest& all = *testing::UnitTest::GetInstance();
    for (int s = 0; s < all.total_test_suite_count(); ++s) {
        const testing::TestSuite& suite = *all.GetTestSuite(s);
        for (int t = 0; t < suite.total_test_count(); ++t) {
            const testing::TestInfo& test = *suite.GetTestInfo(t);
            const std::string_view file = test.file();
            const auto is_file = [&](std::string_view source) { return file.ends_with(source); };
            if (is_source(file) && std::ranges::none_of(sources, is_file)) {
                filter.append(":").append(suite.name()).append(".").append(test.name());
            }
        }
    }
    return filter;
}

} // namespace

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    std::vector<std::string_view> sources;
    std::copy_if(argv + 1, argv + argc, std::back_inserter(sources), is_source);
    if (sources.empty()) {
        return RUN_ALL_TESTS();
    }
    GTEST_FLAG_SET(filter, filter_for(sources));
    const int status = RUN_ALL_TESTS();
    if (testing::UnitTest::GetInstance()->test_to_run_count() == 0) {
        std::cerr << "No test to run is defined in " << sources.front() << " or the sources after it.\n";
        return 1;
    }
    return status;
}
