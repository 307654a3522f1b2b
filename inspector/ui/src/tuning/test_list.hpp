#pragma once

#include <reckon/regression.hpp>

#include "session.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace reckon::ui {

struct ListedTest {
    TestResult result{};                  ///< As `reckon test` judges the file: it follows no rename.
    std::vector<std::string> old_names{}; ///< In quotes. Those that the file still has, unless it passes.
};

/// For a job.
ListedTest listed_test(TestResult result, const Renames& renames, Progress& progress);

/// The failing tests, each with what it expected and the cause.
class TestList {
public:
    void draw(Session& session, const std::vector<ListedTest>& tests);

private:
    std::filesystem::path clicked_;
};

/// Shows the first think that fails.
void open_test(Session& session, const TestResult& test);

} // namespace reckon::ui
