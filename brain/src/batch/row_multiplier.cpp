#include "batch/row_multiplier.hpp"

#include <reckon/internal/terms.hpp>

#include <algorithm>

namespace reckon::detail {

void RowMultiplier::begin(const ChunkColumns& columns, const Program& program, const Kernel& kernel,
                          std::span<const CompiledBehavior* const> behaviors) {
    columns_ = &columns;
    program_ = &program;
    kernel_ = &kernel;
    own_ = program.groups.size();
    std::size_t most_rows = chunk_bots;
    std::size_t most_terms = 0;
    std::size_t responses = 0;
    for (const CompiledBehavior* behavior : behaviors) {
        const ScorePlan& plan = behavior->plan;
        const std::size_t rows = std::max(padded(columns.rows(behavior->table)), chunk_bots);
        const std::size_t terms = plan.starting.terms.size() + (plan.running ? plan.running->terms.size() : 0);
        most_rows = std::max(most_rows, rows);
        most_terms = std::max(most_terms, terms);
        responses += terms * rows;
    }
    responses_.assign(program.response_count, nullptr);
    room_.resize(std::max(room_.size(), responses + overrun));
    used_ = 0;
    ones_.resize(std::max(ones_.size(), most_rows + overrun), 1);
    bounds_.resize(ones_.size());
    factors_.resize(std::max(factors_.size(), most_terms));
}

const float* RowMultiplier::responses_of(const TermList& list, std::size_t position, std::size_t table) {
    const float*& known = responses_[list.responses[position]];
    if (known != nullptr) {
        return known;
    }
    const Term& term = list.terms[position];
    const ColumnTable& columns = columns_->table(table);
    const float* bounds = term.shape == Shape::comparison ? columns_->table(own_).values[term.second] : nullptr;
    if (bounds != nullptr && table != own_) {
        kernel_->spread(bounds, columns.offsets, columns_->rows(own_), bounds_.data());
        bounds = bounds_.data();
    }
    float* const responses = &room_[used_];
    used_ += padded(columns_->rows(table));
    kernel_->respond_rows(term, program_->segments.data(), columns.values[term.input], bounds, columns_->rows(table),
                          responses);
    return known = responses;
}

/// Multiplies `first` by those of the list's terms that read this table.
void RowMultiplier::multiply(const TermList& list, std::size_t table, const float* first, float* products) {
    const std::size_t begin = table == own_ ? 0 : list.own_terms;
    const std::size_t count = (table == own_ ? list.own_terms : list.terms.size()) - begin;
    for (std::size_t i = 0; i < count; ++i) {
        factors_[i] = {responses_of(list, begin + i, table), list.terms[begin + i].parameters[parameter::compensation]};
    }
    kernel_->multiply_rows(first != nullptr ? first : ones_.data(), factors_.data(), count, columns_->rows(table),
                           products);
}

void RowMultiplier::multiply_own(const TermList& list, const float* first, float* products) {
    multiply(list, own_, first, products);
}

void RowMultiplier::multiply_targets(const TermList& list, std::size_t group, const float* own, float* products) {
    if (own != nullptr) {
        kernel_->spread(own, columns_->table(group).offsets, columns_->rows(own_), products);
        // What lies past the last row would dwindle from chunk to chunk, until it was denormal and slow.
        std::fill_n(products + columns_->rows(group), row_step, 0.0F);
    }
    multiply(list, group, own != nullptr ? products : nullptr, products);
}

} // namespace reckon::detail
