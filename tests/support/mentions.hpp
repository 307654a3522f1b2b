#pragma once

#include <gtest/gtest.h>

#include <string>

namespace reckon::test {

inline testing::AssertionResult mentions(const std::string& text, const std::string& part) {
    return testing::AssertionResult{text.find(part) != std::string::npos} << "looked for: " << part << "\nin: " << text;
}

} // namespace reckon::test
