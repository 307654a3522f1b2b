#pragma once

#include "match/moment_list.hpp"
#include "match/report_rows.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace reckon::ui {

/// The report on the recording, and its comparison with another. It works only while it is drawn.
class ReportPanel {
public:
    /// Call it in each frame. It follows which recordings are open.
    void update(Session& session);
    /// Returns what the user has asked to find.
    std::optional<std::string> draw(Session& session);

    /// The one that is in front.
    [[nodiscard]] MomentList& list() noexcept { return sides_.size() == 2 && compares_ ? comparison_ : findings_; }

    std::function<void()> ask_for_other; ///< Lets the user pick a recording to compare with.

private:
    /// One recording, and what is known of it so far.
    struct Side {
        std::weak_ptr<const Recording> recording{}; ///< Not shared, or else a live stream would wait.
        std::string name{};
        bool is_on_screen = false;
        std::uint64_t thinks = 0; ///< A live stream's rise only with the session's `recording_version`.
        std::pair<RenamesPtr, std::uint64_t> summed{}; ///< The renames and the thinks of `report`.
        std::shared_ptr<const Report> report{};
        std::pair<DefinitionPtr, std::uint64_t>
            checked{};                       ///< The definition and the thinks of the last check of rules.
        std::optional<RuleFindings> rules{}; ///< None: the recorded rules apply.
    };

    Side* side_of(const Recording* recording);
    void follow(const Source& source, bool is_on_screen);
    void sum_up(Session& session, Side& side);
    void check_rules(Session& session, Side& side);
    void make_rows(Session& session);
    void draw_sides(Session& session);

    std::vector<Side> sides_;                            ///< A, and then B.
    std::pair<std::uint64_t, std::uint64_t> versions_{}; ///< Of the recording on screen, and of the other.
    bool has_news_ = false;
    bool compares_ = true;
    MomentList findings_;
    MomentList comparison_;
};

} // namespace reckon::ui
