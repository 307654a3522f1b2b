#pragma once

#include <reckon/regression.hpp>

#include "session.hpp"

#include <filesystem>
#include <vector>

namespace reckon::ui {

/// The failing tests, each with what it expected and the cause.
class TestList {
public:
    void draw(Session& session, const std::vector<TestResult>& tests);

private:
    std::filesystem::path clicked_;
};

/// Shows the first think that fails.
void open_test(Session& session, const TestResult& test);

} // namespace reckon::ui
