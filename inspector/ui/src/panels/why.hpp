#pragma once

#include <reckon/why_not.hpp>

#include "compat.hpp"
#include "session.hpp"

#include <string>
#include <vector>

namespace reckon::ui {

/// The think in one sentence, and its candidates ranked under their priorities.
class WhyPanel {
public:
    /// The session must have a think on screen.
    void draw(Session& session);

private:
    /// A behavior, and its candidates from the best down. It has none if its group is empty.
    struct Entry {
        BehaviorId behavior{};
        PriorityId priority{};
        std::vector<std::size_t> candidates{};
    };

    void rank(Session& session);
    void draw_ranking(Session& session);
    void draw_entry(Session& session, const Entry& entry);
    void draw_row(Session& session, const Entry& entry, const Candidate* candidate, bool open, bool is_other_target);
    void draw_details(Session& session, const Candidate* candidate);
    void ask(Session& session);
    void draw_answer(Session& session) const;

    std::vector<Entry> entries_;
    std::string sentence_;
    float top_score_ = 1;
    float widest_label_ = 0; ///< In ems. It only grows, so that the columns hold still.
    float name_width_ = 0;
    std::uint64_t think_version_ = 0;
    bool closed_ = false;    ///< The selected behavior shows no details.
    bool lists_all_ = false; ///< It shows every one of its many targets.
    std::string opened_;     ///< The selected behavior, as of the last frame.
    int scroll_frames_ = 0;  ///< Frames in which to scroll to the open candidate. ImGui learns sizes a frame late.
    ImVec2 size_{};

    std::optional<Selection> question_; ///< What "Why not this?" was asked of. It is asked again of each think.
    std::uint64_t asked_version_ = 0;
    std::optional<Result<WhyNot>> answer_;
    std::vector<std::string> causes_; ///< Worded with the senses that `answer_` is about.
};

} // namespace reckon::ui
