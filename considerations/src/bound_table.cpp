#include <reckon/internal/bound_table.hpp>

#include <reckon/internal/terms.hpp>

#include "buckets.hpp"

#include <algorithm>
#include <map>

namespace reckon::detail {
namespace {

/// A tile leaves out its least read inputs past this many, which keeps the tables of any definition to some MiB.
constexpr std::size_t most_tile_inputs = 48;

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

std::vector<std::uint32_t> inputs_of(Products tile) {
    std::map<std::uint32_t, std::size_t> reads;
    std::vector<std::uint32_t> inputs;
    for (const auto terms : tile) {
        for (const Term& term : terms) {
            if (term.shape != Shape::comparison && reads[term.input]++ == 0) {
                inputs.push_back(term.input);
            }
        }
    }
    if (inputs.size() > most_tile_inputs) {
        std::stable_sort(inputs.begin(), inputs.end(), [&](auto a, auto b) { return reads[a] > reads[b]; });
        inputs.resize(most_tile_inputs);
    }
    return inputs;
}

} // namespace

BoundTable::BoundTable(Products products, std::size_t width, std::size_t inputs, std::span<const Segment> segments) {
    const std::vector<Buckets> buckets = split_inputs(products, inputs);
    const std::size_t copies = width == target_tile ? lane_count : 1;
    for (const Buckets& split : buckets) {
        origins_.insert(origins_.end(), copies, split.origin);
        scales_.insert(scales_.end(), copies, split.scale);
    }
    origins_.resize(padded(origins_.size()));
    scales_.resize(origins_.size());

    std::vector<std::vector<std::uint32_t>> inputs_by_tile;
    const auto tile_at = [&](std::size_t tile) {
        return products.subspan(tile * width, std::min(width, products.size() - tile * width));
    };
    std::size_t tables = 0;
    for (std::size_t tile = 0; tile * width < products.size(); ++tile) {
        const auto& read = inputs_by_tile.emplace_back(inputs_of(tile_at(tile)));
        tiles_.push_back(static_cast<std::uint32_t>(read.size()));
        tiles_.insert(tiles_.end(), read.begin(), read.end());
        tables += read.size();
    }

    rows_.assign(tables * bucket_count * width, 1);
    for (std::size_t table = 0; table < tables; ++table) {
        std::fill_n(&rows_[(table * bucket_count + no_target_bucket) * width], width, 0.0F);
    }
    std::size_t first_table = 0;
    for (std::size_t tile = 0; tile < inputs_by_tile.size(); ++tile) {
        const auto& read = inputs_by_tile[tile];
        for (std::size_t lane = 0; lane < tile_at(tile).size(); ++lane) {
            for (const Term& term : tile_at(tile)[lane]) {
                const auto index =
                    static_cast<std::size_t>(std::find(read.begin(), read.end(), term.input) - read.begin());
                if (index == read.size()) {
                    continue;
                }
                const BucketBounds bounds = bounds_of_term(term, buckets[term.input], segments);
                float* const column = &rows_[(first_table + index) * bucket_count * width + lane];
                for (std::size_t bucket = 0; bucket < bounds.size(); ++bucket) {
                    column[bucket * width] *= bounds[bucket] * rounding_allowance;
                }
            }
        }
        first_table += read.size();
    }
    tables_ = {origins_.data(), scales_.data(), inputs, tiles_.data(), inputs_by_tile.size(), rows_.data()};
}

} // namespace reckon::detail
