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
        block.input.index[lane] = term.input - (in_window ? window : 0);
        block.second.index[lane] = term.second;
        for (std::size_t which = 0; which < parameter::count; ++which) {
            block.parameters[which][lane] = term.parameters[which];
        }
    }
    return block;
}

} // namespace

OwnPass::OwnPass(const std::vector<std::vector<Term>>& products) {
    // Each distinct term, and the position of its factor.
    std::map<Term, std::uint32_t, TermOrder> positions;
    for (const auto& terms : products) {
        for (const Term& term : terms) {
            positions.emplace(term, 0);
        }
    }

    std::vector<Term> pending;
    for (auto& [term, position] : positions) {
        if (!pending.empty() && (pending.size() == lane_count || pending.front().shape != term.shape ||
                                 pending.front().power != term.power)) {
            blocks_.push_back(make_block(pending));
            pending.clear();
        }
        position = static_cast<std::uint32_t>((blocks_.size() + 1) * lane_count + pending.size());
        pending.push_back(term);
    }
    if (!pending.empty()) {
        blocks_.push_back(make_block(pending));
    }
    block_count_ = blocks_.size();

    for (std::size_t first = 0; first < products.size(); first += lane_count) {
        const std::size_t first_row = rows_.size();
        for (std::size_t lane = 0; lane < lane_count && first + lane < products.size(); ++lane) {
            const auto& terms = products[first + lane];
            rows_.resize(std::max(rows_.size(), first_row + terms.size()));
            for (std::size_t row = 0; row < terms.size(); ++row) {
                rows_[first_row + row].index[lane] = positions.at(terms[row]);
            }
        }
        row_counts_.push_back(static_cast<std::uint16_t>(rows_.size() - first_row));
    }
}

} // namespace reckon::detail
