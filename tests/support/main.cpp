// A test program runs the tests that the sources named on its command line define, or all of them.
#include <gtest/gtest.h>

#include <iostream>
#include <set>
#include <string>

namespace {

/// The filter that the user gave, less the tests of every other source.
std::string filter_for(const std::set<std::string>& sources) {
    std::string filter = GTEST_FLAG_GET(filter);
    if (filter.find('-') == std::string::npos) {
        filter += '-';
    }
    const testing::UnitTest& all = *testing::UnitTest::GetInstance();
    for (int s = 0; s < all.total_test_suite_count(); ++s) {
        const testing::TestSuite& suite = *all.GetTestSuite(s);
        for (int t = 0; t < suite.total_test_count(); ++t) {
            const testing::TestInfo& test = *suite.GetTestInfo(t);
            if (!sources.contains(test.file())) {
                filter.append(":").append(suite.name()).append(".").append(test.name());
            }
        }
    }
    return filter;
}

} // namespace

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    if (argc > 1) {
        GTEST_FLAG_SET(filter, filter_for({argv + 1, argv + argc}));
    }
    const int status = RUN_ALL_TESTS();
    if (argc > 1 && testing::UnitTest::GetInstance()->test_to_run_count() == 0) {
        std::cerr << "No test to run is defined in " << argv[1] << " or the sources after it.\n";
        return 1;
    }
    return status;
}
