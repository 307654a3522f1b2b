#include "panels/roster.hpp"

#include <reckon/internal/target_text.hpp>

#include "panels/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace reckon::ui {

void Roster::follow_bots(const Session& session) {
    const bool new_names = std::exchange(renames_, session.renames()) != session.renames();
    if (std::exchange(source_version_, session.source_version()) != session.source_version() || new_names) {
        rows_.clear();
    }
    const auto bots = session.recording()->bots();
    if (bots.size() == rows_.size()) {
        return;
    }
    std::vector<Row> old = std::exchange(rows_, {});
    rows_.reserve(bots.size());
    auto known = old.begin();
    for (const BotId bot : bots) {
        rows_.push_back(known != old.end() && known->id == bot ? std::move(*known++) : Row{.id = bot});
    }
}

void Roster::update(const Session& session, const std::string& query) {
    follow_bots(session);
    // Rows in view are read as they are drawn. The others serve only the search and a sparse map.
    const std::size_t reads_a_frame = query.empty() && rows_.size() > crowd ? 16 : 100;
    std::size_t reads = 0;
    for (std::size_t seen = 0; seen < rows_.size() && reads < reads_a_frame; ++seen) {
        next_ = (next_ + 1) % rows_.size();
        reads += rows_[next_].read_at == session.time() ? 0U : 1U;
        if (!refresh_doing(session, next_).brain_kind && !query.empty()) {
            constexpr std::size_t cost_of_a_kind = 4;
            reads += cost_of_a_kind;
            refresh_row(session, next_);
        }
    }

    const std::string wanted = lower_case(query);
    found_.clear();
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        if (wanted.empty() || rows_[i].search_key.find(wanted) != std::string::npos) {
            found_.push_back(i);
        }
    }
}

std::optional<std::size_t> Roster::find(BotId bot) const noexcept {
    const auto row = std::partition_point(rows_.begin(), rows_.end(), [&](const Row& other) { return other.id < bot; });
    return row != rows_.end() && row->id == bot ? std::optional<std::size_t>{row - rows_.begin()} : std::nullopt;
}

const Roster::Row& Roster::refresh_row(const Session& session, std::size_t index) {
    Row& row = refresh_doing(session, index);
    if (!row.brain_kind) {
        const Recording& recording = *session.recording();
        const Result<Snapshot> think = recording.snapshot(row.id, recording.find(row.id, session.time()).value_or(0));
        row.brain_kind = think ? kind_name(session.renames()->with_new_names(think.value()).before) : "";
        row.search_key += '\n' + lower_case(*row.brain_kind);
    }
    return row;
}

Roster::Row& Roster::refresh_doing(const Session& session, std::size_t index) {
    Row& row = rows_[index];
    if (row.read_at == session.time()) {
        return row;
    }
    const Recording& recording = *session.recording();
    const std::optional<std::size_t> think = recording.find(row.id, session.time());
    row = {.id = row.id,
           .read_at = session.time(),
           .name = session.name_of(row.id),
           .kind = recording.annotation(row.id, session.time()).value_or(Annotation{}).kind,
           .brain_kind = ""};
    if (!think) {
        row.doing = "no think yet";
    } else if (const auto read = recording.thought(row.id, *think); !read) {
        row.doing = "unreadable";
    } else {
        const auto [definition, thought] = session.renames()->with_new_names(read.value());
        if (!definition->kinds().empty()) {
            row.brain_kind.reset();
        }
        row.doing = doing_text(session, *definition, thought);
        row.behavior = thought.active.empty() ? "" : definition->name(thought.active[0].behavior);
        for (const Decision& decision : thought.active) {
            if (decision.target) {
                row.aims.push_back({std::string{definition->name(decision.behavior)}, *decision.target,
                                    detail::has_positions(*definition, decision.behavior)});
            }
        }
    }
    row.search_key = lower_case(fmt::format("{}\n{}\n{}\n{}", row.name, row.id, row.kind, row.doing));
    return row;
}

} // namespace reckon::ui
