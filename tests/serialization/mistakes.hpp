#pragma once

#include <reckon/internal/text.hpp>

#include "serialization/src/definition/parse_spec.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace reckon::test {

inline std::vector<Error> errors_of(std::string_view text) {
    return detail::parse_spec(text, "f").errors();
}

struct Mistake {
    std::string text; ///< `^` marks where the error belongs.
    std::string words;
};

/// Each mistake, between `before` and `after`, gives exactly one error.
inline void expect_one_error(const std::string& before, const std::vector<Mistake>& mistakes,
                             const std::string& after = "") {
    for (const Mistake& mistake : mistakes) {
        std::string text = before;
        text.append(mistake.text).append(after);
        SCOPED_TRACE(mistake.text.substr(0, 400));
        const std::size_t mark = text.find('^');
        const std::string_view head = std::string_view{text}.substr(0, mark);
        const auto line = std::count(head.begin(), head.end(), '\n') + 1;
        const std::size_t column = detail::character_count(head.substr(head.rfind('\n') + 1)) + 1;
        const std::vector<Error> errors = errors_of(text.erase(mark, 1));
        const std::string shown = to_string(errors);
        EXPECT_EQ(errors.size(), 1U) << shown;
        EXPECT_TRUE(shown.starts_with("f:" + std::to_string(line) + ':' + std::to_string(column) + ": ")) << shown;
        EXPECT_NE(shown.find(mistake.words), std::string::npos) << shown;
    }
}

} // namespace reckon::test
