#pragma once

#include <reckon/regression.hpp>

#include <string>

// Regression tests inside a GoogleTest suite. Include <gtest/gtest.h> yourself: Reckon does not depend on it.

/// Expects every test of a file or a folder to pass: `RECKON_EXPECT_PASSES(definition, "tests/ai")`. A third argument
/// is a `reckon::TestOptions`. Finding no test fails. Like `EXPECT_TRUE`, it takes more text with `<<`.
#define RECKON_EXPECT_PASSES(definition, ...) EXPECT_TRUE(RECKON_PASSES(definition, __VA_ARGS__))

/// The same, but a failure ends the test.
#define RECKON_ASSERT_PASSES(definition, ...) ASSERT_TRUE(RECKON_PASSES(definition, __VA_ARGS__))

/// The `testing::AssertionResult` of both.
#define RECKON_PASSES(definition, ...)                                                                                 \
    ::reckon::detail::as_assertion<::testing::AssertionResult>(::reckon::test_failures(definition, __VA_ARGS__))

namespace reckon::detail {

template <class AssertionResult> AssertionResult as_assertion(const std::string& failures) {
    return failures.empty() ? AssertionResult{true} : AssertionResult{false} << '\n' << failures;
}

} // namespace reckon::detail
