#include "considerations/src/own_pass.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <span>
#include <tuple>

namespace reckon::detail {
namespace {

/// Sorts terms by shape and then by input, and is equal only for terms that give the same factor.
auto sort_key(const Term& term) {
    return std::tuple{term.shape, term.power, term.input, term.second,
                      std::bit_cast<std::array<std::uint32_t, parameter::count>>(term.parameters)};
}

struct TermOrder {
    bool operator()(const Term& a, const Term& b) const { return sort_key(a) < sort_key(b); }
};

/// One to eight terms of one shape, sorted by input. Spare lanes repeat the last.
Block make_block(std::span<const Term> terms) {
    Block block{};
    block.shape = terms.front().shape;
    block.power = terms.front().power;
    const bool in_window = terms.back().input - terms.front().input < window_size;
    // A window that begins on a block loads in one piece, where the inputs allow it.
    const std::uint32_t aligned = terms.front().input / window_size * window_size;
    const std::uint32_t window = terms.back().input - aligned < window_size ? aligned : terms.front().input;
    block.window = in_window ? window : no_window;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const Term& term = terms[std::min(lane, terms.size() - 1)];
        const std::uint32_t index = term.input - (in_window ? window : 0);
        block.input.index[lane] = in_window && index >= lane_count ? index | upper_half : index;
        block.second.index[lane] = term.second;
        for (std::size_t which = 0; which < parameter::count; ++which) {
            block.parameters[which][lane] = term.parameters[which];
        }
    }
    return block;
}

/// Distinct terms, and the lane that each is given, counted from the first of their blocks.
using Placement = std::map<Term, std::uint32_t, TermOrder>;

/// Gives each term a lane in new blocks, and returns how many blocks that took.
std::size_t pack(Placement& lanes, std::vector<Block>& blocks) {
    const std::size_t first = blocks.size();
    std::vector<Term> pending;
    for (auto& [term, lane] : lanes) {
        if (!pending.empty() && (pending.size() == lane_count || pending.front().shape != term.shape ||
                                 pending.front().power != term.power)) {
            blocks.push_back(make_block(pending));
            pending.clear();
        }
        lane = static_cast<std::uint32_t>((blocks.size() - first) * lane_count + pending.size());
        pending.push_back(term);
    }
    if (!pending.empty()) {
        blocks.push_back(make_block(pending));
    }
    const auto kind = [](const Block& block) {
        return std::tuple{block.shape, block.power, block.window == no_window};
    };
    for (std::size_t i = blocks.size(); i-- > first;) {
        const bool goes_on =
            i + 1 < blocks.size() && kind(blocks[i]) == kind(blocks[i + 1]) && blocks[i + 1].run < UINT16_MAX;
        blocks[i].run = static_cast<std::uint16_t>(goes_on ? blocks[i + 1].run + 1 : 1);
    }
    return blocks.size() - first;
}

/// The part of a curve that makes its x, which many curves share.
Term range_of(const Term& curve) {
    return {Shape::linear, 0, curve.input, 0, {curve.parameters[parameter::from], curve.parameters[parameter::width]}};
}

} // namespace

OwnPass::OwnPass(std::vector<std::vector<Term>> products) {
    const auto for_each_term = [&](const auto& visit) {
        for (auto& terms : products) {
            std::for_each(terms.begin(), terms.end(), visit);
        }
    };
    Placement xs;
    for_each_term([&](const Term& term) {
        if (term.shape >= Shape::linear) {
            xs.emplace(range_of(term), 0);
        }
    });
    const std::size_t x_blocks = pack(xs, blocks_);

    Placement factors;
    for_each_term([&](Term& term) {
        term.input = term.shape >= Shape::linear ? xs.at(range_of(term)) : term.input;
        factors.emplace(term, 0);
    });
    const std::size_t term_blocks = pack(factors, blocks_);

    for (std::size_t first = 0; first < products.size(); first += lane_count) {
        const std::size_t first_row = rows_.size();
        for (std::size_t lane = 0; lane < lane_count && first + lane < products.size(); ++lane) {
            const auto& terms = products[first + lane];
            rows_.resize(std::max(rows_.size(), first_row + terms.size()));
            for (std::size_t row = 0; row < terms.size(); ++row) {
                rows_[first_row + row].index[lane] = factors.at(terms[row]) + std::uint32_t{lane_count};
            }
        }
        row_counts_.push_back(static_cast<std::uint16_t>(rows_.size() - first_row));
    }
    terms_ = {blocks_.data(), x_blocks, term_blocks, rows_.data(), row_counts_.data(), row_counts_.size()};
    room_ = std::max(
        {x_blocks * lane_count + window_size, (term_blocks + 1) * lane_count, row_counts_.size() * lane_count});
}

} // namespace reckon::detail
