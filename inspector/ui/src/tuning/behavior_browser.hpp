#pragma once

#include "session.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace reckon::ui {

/// A field with a behavior's name that opens into a list of all, to search and to group.
class BehaviorBrowser {
public:
    /// Gives the index of the behavior that was picked in this frame.
    std::optional<std::size_t> draw(Session& session, std::size_t current, float width);

private:
    enum class Grouping : std::uint8_t { priority, set, extends, none };

    struct Row {
        std::string text{};
        std::optional<std::size_t> behavior{}; ///< None for a heading.
    };

    void list(const DefinitionSpec& spec);
    std::optional<std::size_t> draw_inside(Session& session, std::size_t current);
    std::optional<std::size_t> draw_rows(Session& session, std::size_t current);

    std::string search_;
    Grouping grouping_ = Grouping::priority;
    std::vector<Row> rows_;
    std::uint64_t listed_ = 0; ///< The document's revision that the rows are of.
};

} // namespace reckon::ui
