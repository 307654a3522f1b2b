#pragma once

#include <reckon/why_not.hpp>

#include "compat.hpp"
#include "panels/why_row.hpp"
#include "panels/why_summary.hpp"
#include "session.hpp"

#include <set>
#include <span>
#include <string>
#include <vector>

namespace reckon::ui {

/// The think in one sentence, and its candidates ranked under their priorities.
class WhyPanel {
public:
    /// The session must have a think on screen.
    void draw(Session& session);

private:
    /// A behavior, and its candidates from the nearest to running down. It has none if its group is empty.
    struct Entry {
        BehaviorId behavior{};
        PriorityId priority{};
        bool disabled = false;
        std::vector<std::size_t> candidates{};
    };

    /// A chosen candidate whose row is scrolled out of view.
    struct HiddenWinner {
        std::size_t candidate = 0;
        bool is_above = false;
    };

    void rank(Session& session);
    void draw_ranking(Session& session);
    void draw_entry(Session& session, const Entry& entry);
    void draw_disabled(Session& session, const std::string& priority, std::span<const Entry> entries);
    void draw_row(Session& session, const WhyRow& row);
    void draw_hidden_winner(Session& session, const HiddenWinner& winner);
    void draw_details(Session& session, const Candidate* candidate);
    void ask(Session& session);
    void draw_answer(Session& session) const;

    std::vector<Entry> entries_;
    WhySummary summary_;
    WhyColumns columns_;
    std::vector<HiddenWinner> hidden_winners_;
    std::set<std::string> unfolded_; ///< The priorities whose disabled behaviors are listed.
    float widest_label_ = 0;         ///< In ems. It only grows, so that the columns hold still.
    std::uint64_t think_version_ = 0;
    bool closed_ = false;    ///< The selected behavior shows no details.
    bool lists_all_ = false; ///< It shows every one of its many targets.
    std::string opened_;     ///< The selected behavior, as of the last frame.
    int scroll_frames_ = 0;  ///< Frames in which to scroll to the open candidate.
    ImVec2 size_{};

    std::optional<Selection> question_; ///< What "Why not this?" was asked of. It is asked again of each think.
    std::uint64_t asked_version_ = 0;
    std::optional<Result<WhyNot>> answer_;
    std::vector<std::string> causes_; ///< Worded with the senses that `answer_` is about.
};

} // namespace reckon::ui
