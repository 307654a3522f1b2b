#pragma once

#include <reckon/result.hpp>

#include "tests/support/heap_counter.hpp"

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <sys/resource.h>

namespace reckon::test {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// Runs with 1 GiB of addresses, the program and the test's own input included. Past that, `new` throws.
class Capped : public testing::Test {
protected:
    void SetUp() override {
        const rlimit cap{1024 * mebibyte, 1024 * mebibyte};
        ASSERT_EQ(setrlimit(RLIMIT_AS, &cap), 0);
    }
};

/// `load` must fail with `cause`. Its work is counted in allocations, not timed: at most `work`, of 192 MiB
/// together. A list that grows to millions of items takes few allocations, but more bytes than that.
template <class Load> void expect_refusal(const Load& load, std::string_view cause, std::size_t work) {
    const std::size_t before = allocations();
    const std::size_t bytes_before = allocated_bytes();
    const auto result = load();
    EXPECT_LE(allocations() - before, work) << cause;
    EXPECT_LE(allocated_bytes() - bytes_before, 192 * mebibyte) << cause;
    const std::string errors = to_string(result.errors());
    EXPECT_NE(errors.find(cause), std::string::npos) << "expected: " << cause << "\nbut got: " << errors.substr(0, 400);
}

/// As many copies of `item` as fit in `size` bytes between `head` and `tail`. A `#` in it becomes the copy's number.
inline std::string filled(std::string_view head, std::string_view item, std::string_view tail, std::size_t size) {
    const std::size_t mark = item.find('#');
    std::string text{head};
    for (std::size_t number = 0; text.size() + item.size() + 8 + tail.size() <= size; ++number) {
        text += item.substr(0, mark);
        if (mark != std::string_view::npos) {
            text += std::to_string(number);
            text += item.substr(mark + 1);
        }
    }
    return text += tail;
}

} // namespace reckon::test
