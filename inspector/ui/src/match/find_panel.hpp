#pragma once

#include "match/find_rows.hpp"
#include "match/moment_list.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

namespace reckon::ui {

/// Searches the whole recording for what the user types. It works only while it is drawn.
class FindPanel {
public:
    /// Call it in each frame. It drops the results of a recording that has left the screen.
    void update(Session& session);
    void draw(Session& session);

    void focus() noexcept { takes_focus_ = true; }
    void search_for(std::string words) { words_ = std::move(words); }

    MomentList results;

private:
    void draw_field(Session& session);
    void draw_examples(Session& session);
    void search_if_due(Session& session);
    void show(FindAnswer answer);

    std::string words_;
    std::optional<std::tuple<std::string, DefinitionPtr, std::uint64_t>> searched_; ///< With the recording's version.
    std::uint64_t source_version_ = 0;
    FindAnswer answer_;       ///< Its rows are in `results`.
    std::string answered_;    ///< The words of `answer_`.
    std::size_t list_id_ = 0; ///< Rises with other words, so that the list starts at its top.
    bool takes_focus_ = false;
    bool goes_to_next_ = false; ///< Once the search has ended.
};

} // namespace reckon::ui
