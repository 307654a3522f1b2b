// The kernel's fast paths, each against the full scoring or a plain loop.

#include <reckon/internal/bound_table.hpp>
#include <reckon/internal/packed_terms.hpp>
#include <reckon/internal/terms.hpp>

#include "tests/support/random_spec.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace reckon::test {
namespace {

using detail::lane_count;
using detail::Term;

/// Random products of terms on a few inputs, and values for those inputs that favor the edges of ranges and buckets.
class Products {
public:
    static constexpr std::uint32_t inputs = 3;
    static constexpr std::size_t count = 11;

    explicit Products(std::uint64_t seed) : random_(seed), size_(random_.pick({1.0F, 1e-20F, 100.0F, 1e30F})) {
        for (std::vector<Term>& product : terms) {
            for (std::size_t left = 1 + random_.below(4); left != 0; --left) {
                add_term(product);
            }
            spans.emplace_back(product);
        }
    }

    float value() {
        using Number = std::numeric_limits<float>;
        if (random_.one_in(12)) {
            return random_.pick(
                {0.0F, -0.0F, Number::denorm_min(), Number::infinity(), -Number::max(), Number::quiet_NaN()});
        }
        const float plain = random_.one_in(2) ? edge() : size_ * random_.between(-1.2F, 1.2F);
        return std::nextafter(plain, random_.pick({plain, Number::max(), -Number::max()}));
    }

    /// The product as one on the bot's own inputs, or as one on its targets'.
    [[nodiscard]] detail::Product product(std::size_t index, const float* own) const {
        const Term* first = terms[index].data();
        const Term* end = first + terms[index].size();
        return {first, own != nullptr ? end : first, end, segments.data(), own};
    }

    std::array<std::vector<Term>, count> terms;
    std::vector<std::span<const Term>> spans;
    std::vector<detail::Segment> segments;

private:
    float edge() { return size_ * (static_cast<float>(random_.below(33)) / 16 - 1); }

    void add_term(std::vector<Term>& product) {
        const auto input = static_cast<std::uint32_t>(random_.below(inputs));
        if (random_.one_in(3)) {
            const Gate gate = random_.pick({Gate{.is = true}, Gate{.is = false}, Gate{.equals = edge()},
                                            Gate{.above = edge()}, Gate{.at_most = edge()}});
            product.push_back(detail::gate_terms(gate, input, {})[0]);
        } else {
            const float from = edge();
            const Range range{from, from + size_ * random_.pick({-1.0F, 0.01F, 0.5F, 1.0F})};
            product.push_back(detail::curve_term(random_curve(random_), range, input, 0.75F, segments));
        }
    }

    Random random_;
    float size_;
};

const detail::Kernel& kernel_for(std::uint64_t seed) {
    const detail::Kernel* avx2 = detail::find_avx2_kernel();
    return avx2 != nullptr && seed % 2 == 0 ? *avx2 : detail::baseline::kernel;
}

TEST(BoundTable, NoScoreOnTheBotsOwnInputsIsOverItsBound) {
    std::size_t ruled_out = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        Products products{seed};
        const detail::BoundTable bound_table{products.spans, detail::own_tile, Products::inputs, products.segments};
        std::array<float, detail::own_tile> weights{};
        weights.fill(3);
        std::array<float, detail::own_tile> least{};
        least.fill(1);
        for (int round = 0; round < 100; ++round) {
            const std::array<float, lane_count> own{products.value(), products.value(), products.value()};
            std::array<std::uint32_t, lane_count> places{};
            std::array<float, detail::own_tile> bounds{};
            detail::TileBits may_be_viable = ~detail::TileBits{0};
            kernel_for(seed).bound_own(bound_table.tables(), own.data(), {weights.data(), least.data()}, places.data(),
                                       bounds.data(), &may_be_viable);
            for (std::size_t i = 0; i < Products::count; ++i) {
                std::array<float, lane_count> block{};
                kernel_for(seed).multiply(products.product(i, own.data()), {nullptr, 0, 1}, block.data());
                ASSERT_LE(detail::weighed(block[0], 3), bounds[i]) << "seed " << seed;
                ASSERT_EQ((may_be_viable >> i & 1U) != 0, bounds[i] >= 1) << "seed " << seed;
                ruled_out += bounds[i] == 0 ? 1U : 0U;
            }
        }
    }
    EXPECT_GT(ruled_out, 50'000U);
}

TEST(BoundTable, NoScoreOnATargetIsOverItsBoundApartFromTheOneLeftOut) {
    constexpr std::size_t stride = Products::inputs * lane_count;
    std::size_t left_out_was_over = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        Products products{seed};
        const std::size_t bounded = seed % 3 == 0 ? 5 : Products::count; // One tile, or two.
        const detail::BoundTable bound_table{std::span{products.spans}.first(bounded), detail::target_tile,
                                             Products::inputs, products.segments};
        for (std::size_t count = 1; count <= 3 * lane_count; ++count) {
            std::array<float, 3 * stride> values{};
            std::generate(values.begin(), values.end(), [&] { return products.value(); });
            const detail::TargetValues targets{values.data(), stride, count};
            const detail::Cell left_out{static_cast<std::uint32_t>((seed + count) % bounded),
                                        static_cast<std::uint32_t>(seed % count)};
            std::array<std::uint32_t, stride> places{};
            std::array<float, 2 * lane_count> tops{};
            std::array<float, 2 * lane_count> bounds{};
            bounds.fill(1);
            kernel_for(seed).bound_targets(bound_table.tables(), targets, left_out, places.data(), tops.data(),
                                           bounds.data());
            ASSERT_EQ(bounds[bounded], 1) << "this bound is another group's";
            for (std::size_t i = 0; i < bounded; ++i) {
                std::array<float, 3 * lane_count> scores{};
                kernel_for(seed).multiply(products.product(i, nullptr), targets, scores.data());
                if (i == left_out.product) {
                    left_out_was_over += std::exchange(scores[left_out.target], 0) > bounds[i] ? 1U : 0U;
                }
                ASSERT_LE(detail::weighed(*std::max_element(scores.data(), scores.data() + count), 1), bounds[i])
                    << "seed " << seed;
            }
        }
    }
    EXPECT_GT(left_out_was_over, 100U);
}

TEST(Terms, OneValueAndManyRowsGetTheBitsOfABlock) {
    std::size_t viable = 0;
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        Products products{seed};
        const detail::Kernel& kernel = kernel_for(seed);
        for (const std::vector<Term>& terms : products.terms) {
            Term term = terms.front();
            term.input = 0;
            std::array<float, detail::row_step> values{};
            std::generate(values.begin(), values.end(), [&] { return products.value(); });
            std::array<float, detail::row_step> blocks{};
            kernel.multiply({&term, &term, &term + 1, products.segments.data(), nullptr},
                            {values.data(), lane_count, values.size()}, blocks.data());

            std::array<float, detail::row_step> responses{};
            kernel.respond_rows(term, products.segments.data(), values.data(), nullptr, values.size(),
                                responses.data());
            std::array<float, detail::row_step> rows{};
            rows.fill(1);
            const detail::RowFactor factor{responses.data(), term.parameters[detail::parameter::compensation]};
            kernel.multiply_rows(rows.data(), &factor, 1, rows.size(), rows.data());

            for (std::size_t i = 0; i < values.size(); ++i) {
                const float alone = term.shape == detail::Shape::interval
                                        ? static_cast<float>(detail::passes(term, values[i], 0))
                                        : kernel.factor(term, products.segments.data(), values[i]);
                ASSERT_EQ(std::bit_cast<std::uint32_t>(alone), std::bit_cast<std::uint32_t>(blocks[i])) << seed;
                ASSERT_EQ(std::bit_cast<std::uint32_t>(rows[i]), std::bit_cast<std::uint32_t>(blocks[i])) << seed;
                viable += alone > 0 ? 1U : 0U;
            }
        }
    }
    EXPECT_GT(viable, 20'000U);
}

TEST(PackedTerms, OneCandidateGetsTheBitsThatItGetsInABlock) {
    std::size_t viable = 0;
    for (std::uint64_t seed = 0; seed < 1500; ++seed) {
        Products products{seed};
        for (const std::vector<Term>& terms : products.terms) {
            const std::size_t own_terms = seed % (terms.size() + 1);
            const auto packed = detail::pack_terms(terms, own_terms);
            for (std::size_t lane = 0; packed && lane < lane_count; ++lane) {
                const std::array own{products.value(), products.value(), products.value()};
                std::array<float, Products::inputs * lane_count> values{};
                std::generate(values.begin(), values.end(), [&] { return products.value(); });
                std::array<float, lane_count> block{};
                kernel_for(seed).multiply({terms.data(), terms.data() + own_terms, terms.data() + terms.size(),
                                           products.segments.data(), own.data()},
                                          {values.data(), values.size(), lane_count}, block.data());
                const float alone = kernel_for(seed).multiply_one(*packed, own.data(), &values[lane]);
                ASSERT_EQ(std::bit_cast<std::uint32_t>(alone), std::bit_cast<std::uint32_t>(block[lane])) << seed;
                viable += alone > 0 ? 1U : 0U;
            }
        }
    }
    EXPECT_GT(viable, 2000U);
}

TEST(Find, GivesTheFirstAndTheLastPositionOfAnIdAndLooksNoFurtherThanTheCount) {
    Random random{1};
    for (std::uint64_t round = 0; round < 4000; ++round) {
        std::array<std::uint64_t, 3 * lane_count> ids{};
        std::generate(ids.begin(), ids.end(), [&] { return random.below(3) << 32U | random.below(3); });
        const std::span listed{ids.data(), random.below(ids.size() + 1)};
        const detail::Positions found = kernel_for(round).find(listed.data(), listed.size(), 1);
        const auto first = std::find(listed.begin(), listed.end(), 1U);
        if (first == listed.end()) {
            ASSERT_GT(found.first, found.last);
        } else {
            ASSERT_EQ(found.first, first - listed.begin());
            ASSERT_EQ(found.last + 1, listed.rend() - std::find(listed.rbegin(), listed.rend(), 1U));
        }
    }
}

} // namespace
} // namespace reckon::test
