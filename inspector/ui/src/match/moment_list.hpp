#pragma once

#include "compat.hpp"
#include "match/moment.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace reckon::ui {

/// A figure at the right of a row. With a moment or a search, a click on it leads there.
struct MomentCell {
    std::string text{};
    std::string tip{};
    std::optional<RecordedMoment> moment{};
    std::string search{}; ///< For the Find panel.
};

struct MomentRow {
    enum class Style : std::uint8_t { entry, heading, note };

    std::string title{};
    std::string detail{}; ///< Under the title, on up to three lines. A note has only this.
    std::vector<MomentCell> cells{};
    std::optional<RecordedMoment> moment{};
    std::string time{}; ///< Before the title.
    std::string tip{};
    Style style = Style::entry;
};

/// Rows that lead to moments. Only those in view are drawn.
class MomentList {
public:
    /// The selected row stays selected if it is still there.
    void set_rows(std::vector<MomentRow> rows);

    /// Fills the rest of the window. Returns the search of a cell that was clicked.
    std::optional<std::string> draw(Session& session);

    /// Whether any row has a moment.
    [[nodiscard]] bool has_moments() const noexcept { return has_moments_; }
    /// Goes to the next or the previous row that has one.
    void step(Session& session, bool forward);

private:
    void measure(float width);
    void reveal_selected() const;
    void draw_entry(Session& session, std::size_t index, const Box& box);

    std::vector<MomentRow> rows_;
    std::vector<float> tops_; ///< Of each row, and then the end of the last. Empty until they are measured.
    ImVec2 measured_for_{};   ///< The width, and the font's size.
    float time_width_ = 0;
    bool has_moments_ = false;
    std::optional<std::size_t> selected_;
    bool reveals_ = false;
    std::optional<MomentCell> clicked_;
};

} // namespace reckon::ui
