#pragma once

#include "session.hpp"

#include <string>
#include <vector>

namespace reckon::ui {

/// What each bot is doing at the session's time. A frame reads only so many thinks, so with thousands of bots the rows
/// that are out of view lag a few frames.
class Roster {
public:
    /// Past this many, the map draws plain squares, and lines only for the selected bot.
    static constexpr std::size_t crowd = 400;

    /// A running behavior that has a target.
    struct Aim {
        std::string behavior{};
        TargetId target = 0;
        bool is_position = false;
    };

    struct Row {
        BotId id = 0;
        std::optional<Time> read_at{};
        std::string name{};
        std::string kind{};                      ///< As the host annotates it.
        std::optional<std::string> brain_kind{}; ///< Among the definition's. None until it is read.
        std::string doing{};
        std::string behavior{}; ///< Of the highest rank.
        std::vector<Aim> aims{};
        std::string search_key{};
    };

    void update(const Session& session, const std::string& query);

    /// By rising id.
    [[nodiscard]] const std::vector<Row>& rows() const noexcept { return rows_; }
    /// The indices of the rows that match the query.
    [[nodiscard]] const std::vector<std::size_t>& found() const noexcept { return found_; }
    [[nodiscard]] std::optional<std::size_t> find(BotId bot) const noexcept;

    /// The row, brought up to date.
    const Row& refresh_row(const Session& session, std::size_t index);

private:
    void follow_bots(const Session& session);
    /// All but the brain's kind, which takes a whole think to read.
    Row& refresh_doing(const Session& session, std::size_t index);

    std::vector<Row> rows_;
    std::vector<std::size_t> found_;
    std::size_t next_ = 0;
    RenamesPtr renames_;
    std::uint64_t source_version_ = 0;
};

} // namespace reckon::ui
