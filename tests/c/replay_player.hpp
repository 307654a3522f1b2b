#pragma once

#include <reckon.h>
#include <reckon/definition_file.hpp>

#include "tests/replay/replay.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace reckon::c_test {

/// Plays a replay of the arena through the C API.
class ReplayPlayer {
public:
    explicit ReplayPlayer(const replay::Replay& replay) : source_(*replay.definition) {
        const std::string text = to_toml(source_.spec());
        check(reckon_definition_create(RECKON_ABI_VERSION, &definition_));
        check(reckon_load_text(definition_, text.data(), count(text), nullptr));
        check(reckon_batch_create(definition_, &batch_));
        for (const Brain& brain : replay.brains) {
            const BrainState state = brain.state();
            check(reckon_brain_create(definition_, state.bot, state.seed, &brains_.emplace_back()));
            for (const std::string& set : state.sets) {
                check(reckon_brain_set_enabled(brains_.back(), find(RECKON_SET, set), 1));
            }
        }
        for (const BehaviorId behavior : source_.behaviors()) {
            behaviors_[find(RECKON_BEHAVIOR, source_.name(behavior))] = behavior;
        }
    }
    ReplayPlayer(const ReplayPlayer&) = delete;
    ReplayPlayer& operator=(const ReplayPlayer&) = delete;
    ~ReplayPlayer() {
        std::for_each(brains_.begin(), brains_.end(), reckon_destroy);
        reckon_destroy(batch_);
        reckon_destroy(definition_);
    }

    /// Reports the tick's ends, and describes its arrays.
    void prepare(const replay::Tick& tick) {
        rows_.clear();
        for (const BotId bot : tick.bots) {
            rows_.push_back(brains_.at(bot - 1));
        }
        for (const replay::Report& report : tick.reports) {
            const std::int32_t outcome = report.outcome == Outcome::done ? RECKON_DONE : RECKON_FAILED;
            check(
                reckon_brain_finish(rows_.at(report.row), report.decision.run, outcome, report.time.count(), nullptr));
        }
        describe_columns(tick);
        claims_.clear();
        for (const Claim& claim : tick.claims) {
            reckon_claim& told = claims_.emplace_back();
            told.behavior = find(RECKON_BEHAVIOR, source_.name(claim.behavior));
            told.target = claim.target.value_or(0);
            told.has_target = claim.target ? 1 : 0;
            told.status = claim.status == ClaimStatus::granted ? RECKON_GRANTED : RECKON_TAKEN;
        }
    }

    void think(const replay::Tick& tick) {
        const reckon_rows rows{
            sizeof(reckon_rows), count(rows_), count(columns_), count(groups_), count(tick.claim_offsets),
            count(claims_),      rows_.data(), columns_.data(), groups_.data(), tick.claim_offsets.data(),
            claims_.data()};
        events_.size = sizeof(reckon_events);
        do {
            for (reckon_question& question : std::span{events_.questions, events_.question_count}) {
                question.answer = answers_.at(question.input)[question.target_row];
            }
            check(reckon_think_many(batch_, &rows, tick.now.count(), &events_));
        } while (events_.question_count != 0);
    }

    /// As the replay has them.
    [[nodiscard]] std::string events() const {
        std::string lines;
        for (const reckon_decision& stop : by_row(events_.stopped, events_.stopped_count)) {
            lines += replay::event_line(source_, stop.row, Stop{to_cpp(stop), static_cast<StopReason>(stop.reason)});
        }
        for (const reckon_decision& decision : by_row(events_.started, events_.started_count)) {
            lines += replay::event_line(source_, "started", decision.row, to_cpp(decision));
        }
        for (const reckon_decision& decision : by_row(events_.active, events_.active_count)) {
            lines += replay::event_line(source_, "active", decision.row, to_cpp(decision));
        }
        return lines;
    }

private:
    template <class Array> static std::uint32_t count(const Array& array) {
        return static_cast<std::uint32_t>(array.size());
    }

    static void check(reckon_status status) {
        if (status != RECKON_OK) {
            throw std::runtime_error{reckon_status_text(status)};
        }
    }

    static std::vector<reckon_decision> by_row(const reckon_decision* first, std::uint32_t size) {
        std::vector<reckon_decision> sorted{first, first + size};
        std::ranges::stable_sort(sorted, {}, &reckon_decision::row);
        return sorted;
    }

    [[nodiscard]] reckon_name find(std::int32_t sort, std::string_view text, reckon_name group = 0) const {
        reckon_name name = 0;
        check(reckon_find(definition_, sort, group, std::string{text}.c_str(), &name));
        return name;
    }

    [[nodiscard]] Decision to_cpp(const reckon_decision& decision) const {
        return {.behavior = behaviors_.at(decision.behavior),
                .target = decision.has_target != 0 ? std::optional{decision.target} : std::nullopt,
                .run = decision.run,
                .score = decision.score};
    }

    void describe_columns(const replay::Tick& tick) {
        columns_.clear();
        groups_.clear();
        for (const replay::OwnColumn& column : tick.inputs) {
            columns_.push_back({find(RECKON_INPUT, source_.name(column.input)), count(column.values), 0,
                                column.values.data(), nullptr});
        }
        for (const replay::Group& group : tick.groups) {
            const reckon_name name = find(RECKON_GROUP, source_.name(group.id));
            groups_.push_back({name, count(group.offsets), count(group.ids), group.offsets.data(), group.ids.data()});
            for (const replay::Column& column : group.columns) {
                columns_.push_back({find(RECKON_TARGET_INPUT, source_.name(column.input), name), count(column.values),
                                    0, column.values.data(), nullptr});
            }
            for (const replay::Column& column : tick.answers) {
                if (std::ranges::count(source_.inputs(group.id), column.input) != 0) {
                    answers_[find(RECKON_TARGET_INPUT, source_.name(column.input), name)] = column.values;
                }
            }
        }
    }

    const Definition& source_;
    reckon_definition definition_ = 0;
    reckon_batch batch_ = 0;
    std::vector<reckon_brain> brains_;
    std::map<reckon_name, BehaviorId> behaviors_;
    std::map<reckon_name, std::span<const float>> answers_;
    std::vector<reckon_brain> rows_;
    std::vector<reckon_column> columns_;
    std::vector<reckon_targets> groups_;
    std::vector<reckon_claim> claims_;
    reckon_events events_{};
};

} // namespace reckon::c_test
