#include "fit/think_model.hpp"

#include <reckon/internal/hash.hpp>
#include <reckon/internal/selector.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

namespace reckon::detail {
namespace {

/// From 0.3 for a tie to 1 for a score that is hopelessly far under its rival's.
float score_gap(float lower, float higher) {
    return higher > 0 ? 1 - 0.7F * lower / higher : 1;
}

} // namespace

void ThinkModel::make_stale(std::size_t entry) {
    if (!std::exchange(entries_[entry].is_stale, true)) {
        stale_.push_back(entry);
    }
}

void ThinkModel::store(const Column::Cell& cell, const Product& product) {
    if (std::exchange(entries_[cell.entry].moving[cell.position], product) != product) {
        make_stale(cell.entry);
    }
}

void ThinkModel::read_curve(const MovedPart& part, const Column& column) {
    for (std::size_t first = 0; first < column.cells.size(); first += lane_count) {
        const std::size_t count = std::min(lane_count, column.cells.size() - first);
        std::array<float, lane_count> raws{};
        for (std::size_t lane = 0; lane < count; ++lane) {
            raws[lane] = static_cast<float>(column.cells[first + lane].raw);
        }
        Responses block{};
        baseline::kernel.respond(part.curve, part.segments.data(), raws.data(), block);
        for (std::size_t lane = 0; lane < count; ++lane) {
            const Column::Cell& cell = column.cells[first + lane];
            const float response = block.response[lane];
            const float lifted = response + (1 - response) * entries_[cell.entry].compensation * response;
            store(cell, response > 0 ? Product{.responses = lifted} : Product{.vetoes = 1});
        }
    }
}

void ThinkModel::read_gate(const MovedPart& part, const Column& column, MovedParts& parts) {
    Evaluator* evaluator =
        part.node ? &parts.conditions().begin(think_.before, think_.senses, think_.thought) : nullptr;
    for (const Column::Cell& cell : column.cells) {
        Computed verdict{cell.raw >= part.lowest && cell.raw <= part.highest ? 1.0F : 0.0F};
        if (evaluator != nullptr) {
            verdict = evaluator->value(*part.node, entries_[cell.entry].lane);
        } else if (std::isnan(cell.raw)) {
            verdict.number = std::numeric_limits<float>::quiet_NaN();
        }
        const float factor = part.factor.value_or(1);
        if (!verdict.is_known) {
            store(cell, {.factors = std::max(factor, 1.0F), .is_known = false});
        } else if (verdict.is_true()) {
            store(cell, {.factors = factor});
        } else {
            store(cell, part.factor && !verdict.is_nan() ? Product{} : Product{.vetoes = 1});
        }
    }
}

void ThinkModel::rescore(Entry& entry) {
    Product product = entry.fixed;
    for (const Product& other : entry.moving) {
        product.multiply(other);
    }
    const float perfect = entry.weight * entry.weight_scale * product.factors;
    const float score = perfect * product.responses;
    entry.is_stale = false;
    entry.score = entry.is_running ? entry.behavior->with_momentum(score, perfect) : score;
    entry.vetoes = product.vetoes;
    entry.is_known = product.is_known;
    entry.is_viable = product.vetoes == 0 && entry.score > 0 && entry.score >= entry.behavior->min_score;
}

void ThinkModel::choose(std::size_t priority) {
    Contest& contest = contests_[priority];
    const auto rank = [](const Entry& entry) {
        return std::tuple{entry.behavior->tier, entry.is_committed, entry.score, entry.is_running};
    };
    contest.choice.reset();
    for (std::size_t position = contest.first; position < contest.last; ++position) {
        if (entries_[position].is_viable &&
            (!contest.choice || rank(entries_[position]) > rank(entries_[*contest.choice]))) {
            contest.choice = position;
        }
    }
    if (contest.choice && !entries_[*contest.choice].is_committed &&
        think_.senses.definition()->program().priorities[priority].pick == Pick::weighted) {
        contest.choice = draw(priority, entries_[*contest.choice]);
    }
}

std::size_t ThinkModel::draw(std::size_t priority, const Entry& best) const {
    const Contest& contest = contests_[priority];
    const float floor = best.score * think_.senses.definition()->program().priorities[priority].cutoff;
    const auto share = [&](const Entry& entry) {
        return entry.is_viable && entry.behavior->tier == best.behavior->tier && entry.score >= floor ? entry.score : 0;
    };
    double total = 0;
    std::size_t last = contest.first;
    for (std::size_t position = contest.first; position < contest.last; ++position) {
        if (share(entries_[position]) > 0) {
            if (entries_[position].is_running) {
                return position;
            }
            total += entries_[position].score;
            last = position;
        }
    }
    double point = unit_draw(contest.draw) * total;
    for (std::size_t position = contest.first; position < last; ++position) {
        if (point -= share(entries_[position]); point < 0) {
            return position;
        }
    }
    return last;
}

/// About 1 for each veto and each rival in its way.
float ThinkModel::distance_to_running(std::size_t position) const {
    const Entry& entry = entries_[position];
    const float least = entry.behavior->min_score;
    float distance = static_cast<float>(entry.vetoes) + (entry.score < least ? score_gap(entry.score, least) : 0);
    const bool is_shut_out = contests_[entry.priority].choice && !has(admitted_, entry.priority);
    for (const Entry& rival : entries_) {
        if (!rival.is_viable || &rival == &entry) {
            continue;
        }
        if (rival.priority != entry.priority) {
            distance += is_shut_out && has(admitted_, rival.priority) ? 0.5F : 0;
        } else if (rival.behavior->tier != entry.behavior->tier || rival.is_committed) {
            distance += rival.behavior->tier >= entry.behavior->tier ? 1.0F : 0;
        } else if (rival.score >= entry.score) {
            distance += score_gap(entry.score, rival.score);
        }
    }
    return distance;
}

/// About 1 for each entry that must not run and is ahead of all that may.
float ThinkModel::distance_to_stopping(std::size_t position, const Demand& demand) const {
    const Entry& running = entries_[position];
    const Contest& contest = contests_[running.priority];
    const auto is_barred = [&](std::size_t entry) { return std::ranges::binary_search(demand.entries, entry); };
    float best_other = 0;
    for (std::size_t other = contest.first; other < contest.last; ++other) {
        const Entry& entry = entries_[other];
        if (entry.is_viable && entry.is_known && entry.behavior->tier == running.behavior->tier && !is_barred(other)) {
            best_other = std::max(best_other, entry.score);
        }
    }
    float distance = 0;
    for (std::size_t other = contest.first; other < contest.last; ++other) {
        if (const Entry& entry = entries_[other]; entry.is_viable && entry.score >= best_other && is_barred(other)) {
            distance += score_gap(best_other, entry.score);
        }
    }
    return distance;
}

bool ThinkModel::is_tied(const Entry& entry, const Demand& demand) const {
    return demand.leader && entries_[*demand.leader].is_viable && entries_[*demand.leader].score == entry.score;
}

bool ThinkModel::has_tie() const {
    return std::ranges::any_of(demands_, [&](const Demand& demand) {
        return std::ranges::any_of(demand.entries, [&](std::size_t entry) { return is_tied(entries_[entry], demand); });
    });
}

float ThinkModel::loss_of(const Demand& demand) const {
    // A choice that rests on something unknown neither surely runs, nor surely keeps another from running.
    const auto running = std::ranges::find_if(demand.entries, [&](std::size_t position) {
        const Entry& entry = entries_[position];
        if (!entry.is_viable || !has(admitted_, entry.priority)) {
            return false;
        }
        const std::size_t choice = contests_[entry.priority].choice.value();
        return demand.runs ? choice == position && entry.is_known && !is_tied(entry, demand)
                           : choice == position || !entries_[choice].is_known;
    });
    if (demand.runs == (running != demand.entries.end())) {
        return 0;
    }
    float distance = demand.runs ? 100 : distance_to_stopping(*running, demand);
    for (std::size_t index = 0; demand.runs && index < demand.entries.size(); ++index) {
        distance = std::min(distance, distance_to_running(demand.entries[index]));
    }
    return 1 + distance / (2 + distance);
}

float ThinkModel::loss(MovedParts& parts) {
    for (Column& column : columns_) {
        if (std::exchange(column.version, parts.version(column.part)) != parts.version(column.part)) {
            if (const MovedPart& part = parts.part(column.part); part.form == MovedPart::Form::curve) {
                read_curve(part, column);
            } else {
                read_gate(part, column, parts);
            }
        }
    }
    for (Weight& weight : weights_) {
        if (std::exchange(weight.value, parts.weight(weight.number)) != parts.weight(weight.number)) {
            for (std::size_t entry = weight.first; entry < weight.last; ++entry) {
                entries_[entry].weight = weight.value;
                make_stale(entry);
            }
        }
    }
    Mask changed = 0;
    for (const std::size_t position : stale_) {
        Entry& entry = entries_[position];
        const bool was_viable = entry.is_viable;
        rescore(entry);
        changed |= was_viable || entry.is_viable ? bit(entry.priority) : 0;
    }
    stale_.clear();
    for_each_bit(changed, 0, [&](std::size_t priority) { choose(priority); });
    const auto has_choice = [&](std::size_t priority) { return contests_[priority].choice.has_value(); };
    admitted_ = admit(policy_, policy_.nonempty_priorities, has_choice, [](std::size_t /*admitted*/) {});
    float total = 0;
    for (const Demand& demand : demands_) {
        total += loss_of(demand);
    }
    return total;
}

/// The demand is not met, and `other` is not one of its entries.
bool ThinkModel::could_mend(const Entry& other, const Demand& demand) const {
    return std::ranges::any_of(demand.entries, [&](std::size_t position) {
        const Entry& entry = entries_[position];
        if (other.priority != entry.priority) {
            const Priority& rules = policy_.priorities[entry.priority];
            const bool can_shut_out =
                has(rules.overridden_by | rules.excludes, other.priority) ||
                (other.priority < entry.priority &&
                 (policy_.priorities[other.priority].exclusive || policy_.max_active < policy_.priorities.size()));
            return can_shut_out && (demand.runs ? other.is_viable : !has(admitted_, other.priority));
        }
        const bool is_drawn = think_.senses.definition()->program().priorities[entry.priority].pick == Pick::weighted;
        const bool is_ahead = other.is_committed || std::tie(other.behavior->tier, other.score) >=
                                                        std::tie(entry.behavior->tier, entry.score);
        return !demand.runs || is_drawn || (other.is_viable && is_ahead);
    });
}

std::vector<std::size_t> ThinkModel::culprits() const {
    // Of a crowd, only the strongest can matter in one move, and what they share with the rest is among their numbers.
    constexpr std::size_t most_others = 32;
    std::vector<std::size_t> found;
    for (const Demand& demand : demands_) {
        if (loss_of(demand) == 0) {
            continue;
        }
        std::vector<const Entry*> involved;
        for (std::size_t position = 0; position < entries_.size(); ++position) {
            if (!std::ranges::binary_search(demand.entries, position) && could_mend(entries_[position], demand)) {
                involved.push_back(&entries_[position]);
            }
        }
        std::ranges::stable_sort(involved, std::greater{}, [](const Entry* entry) {
            return std::tuple{-int{entry->vetoes}, entry->behavior->tier, entry->score};
        });
        involved.resize(std::min(involved.size(), most_others));
        for (const std::size_t position : demand.entries) {
            involved.push_back(&entries_[position]);
        }
        for (const Entry* entry : involved) {
            found.insert(found.end(), entry->numbers.begin(), entry->numbers.end());
        }
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

} // namespace reckon::detail
