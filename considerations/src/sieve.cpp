#include <reckon/internal/sieve.hpp>

#include <reckon/internal/terms.hpp>

#include "buckets.hpp"

#include <algorithm>
#include <map>

namespace reckon::detail {
namespace {

/// A sheet leaves out its least read inputs past this many, which keeps the tables of any definition to some MiB.
constexpr std::size_t most_sheet_inputs = 48;

/// On each term. It covers a score's roundings, which come in another order than a bound's.
constexpr float rounding_allowance = 1 + 0x1p-18F;

using Products = std::span<const std::span<const Term>>;

std::vector<Buckets> split_inputs(Products products, std::size_t inputs) {
    std::vector<std::vector<const Term*>> readers(inputs);
    for (const auto terms : products) {
        for (const Term& term : terms) {
            readers[term.input].push_back(&term);
        }
    }
    std::vector<Buckets> buckets(inputs);
    for (std::size_t input = 0; input < inputs; ++input) {
        buckets[input] = readers[input].empty() ? Buckets{} : buckets_for(readers[input]);
    }
    return buckets;
}

std::vector<std::uint32_t> inputs_of(Products sheet) {
    std::map<std::uint32_t, std::size_t> reads;
    std::vector<std::uint32_t> inputs;
    for (const auto terms : sheet) {
        for (const Term& term : terms) {
            if (term.shape != Shape::comparison && reads[term.input]++ == 0) {
                inputs.push_back(term.input);
            }
        }
    }
    if (inputs.size() > most_sheet_inputs) {
        std::stable_sort(inputs.begin(), inputs.end(), [&](auto a, auto b) { return reads[a] > reads[b]; });
        inputs.resize(most_sheet_inputs);
    }
    return inputs;
}

} // namespace

Sieve::Sieve(Products products, std::size_t width, std::size_t inputs, std::span<const Segment> segments) {
    const std::vector<Buckets> buckets = split_inputs(products, inputs);
    const std::size_t copies = width == target_sheet ? lane_count : 1;
    for (const Buckets& split : buckets) {
        origins_.insert(origins_.end(), copies, split.origin);
        scales_.insert(scales_.end(), copies, split.scale);
    }
    origins_.resize(padded(origins_.size()));
    scales_.resize(origins_.size());

    std::vector<std::vector<std::uint32_t>> inputs_by_sheet;
    const auto sheet_at = [&](std::size_t sheet) {
        return products.subspan(sheet * width, std::min(width, products.size() - sheet * width));
    };
    std::size_t tables = 0;
    for (std::size_t sheet = 0; sheet * width < products.size(); ++sheet) {
        const auto& read = inputs_by_sheet.emplace_back(inputs_of(sheet_at(sheet)));
        sheets_.push_back(static_cast<std::uint32_t>(read.size()));
        sheets_.insert(sheets_.end(), read.begin(), read.end());
        tables += read.size();
    }

    rows_.assign(tables * bucket_count * width, 1);
    for (std::size_t table = 0; table < tables; ++table) {
        std::fill_n(&rows_[(table * bucket_count + no_target_bucket) * width], width, 0.0F);
    }
    std::size_t first_table = 0;
    for (std::size_t sheet = 0; sheet < inputs_by_sheet.size(); ++sheet) {
        const auto& read = inputs_by_sheet[sheet];
        for (std::size_t lane = 0; lane < sheet_at(sheet).size(); ++lane) {
            for (const Term& term : sheet_at(sheet)[lane]) {
                const auto place =
                    static_cast<std::size_t>(std::find(read.begin(), read.end(), term.input) - read.begin());
                if (place == read.size()) {
                    continue;
                }
                const Ceilings ceilings = ceilings_of(term, buckets[term.input], segments);
                float* const column = &rows_[(first_table + place) * bucket_count * width + lane];
                for (std::size_t bucket = 0; bucket < ceilings.size(); ++bucket) {
                    column[bucket * width] *= ceilings[bucket] * rounding_allowance;
                }
            }
        }
        first_table += read.size();
    }
    tables_ = {origins_.data(), scales_.data(), inputs, sheets_.data(), inputs_by_sheet.size(), rows_.data()};
}

} // namespace reckon::detail
