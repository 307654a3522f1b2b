#pragma once

#include <reckon/batch.hpp>

#include "rows.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::c {

/// What senses and a batch share. Senses think as a batch of one row.
class Thinker : public Object {
public:
    static constexpr std::array types{ObjectType::senses, ObjectType::batch};
    static constexpr std::string_view noun = "senses or a batch";

    explicit Thinker(Ref<DefinitionObject> its_owner);

    /// Begins a think, or goes on with the one whose questions are open.
    void think(const reckon_rows& rows, Time now, reckon_events& events);

    /// Gives up a think whose questions are open.
    virtual void clear();

    [[nodiscard]] bool has_questions() const noexcept { return !batch_.questions().empty(); }
    [[nodiscard]] std::string refusal_text(std::size_t position) const;

    /// The latest. It is valid until the next call of this.
    const Definition& definition();

    /// Cleared, to work out points in.
    Senses& scratch_senses();

    const Ref<DefinitionObject> owner;

private:
    void check_same_think(const reckon_rows& rows, Time now) const;
    void lend(const reckon_rows& rows);
    void lend(const reckon_column& column);
    void lend_claims(const reckon_rows& rows);
    void take_answers();
    void note_behaviors_on_points();
    void list_events(reckon_events& events);

    DefinitionPtr definition_;
    Batch batch_;
    Workspace workspace_;
    Rows rows_;
    std::optional<Senses> scratch_;

    // The batch keeps a pointer until it is replaced, so a later call of a think must replace all that the first gave.
    Time now_{};
    std::vector<reckon_name> lent_columns_;
    std::vector<reckon_name> lent_groups_;
    std::vector<Claim> claims_;

    /// For each behavior's slot: whether its targets are positions. It keeps those that a reload removed, for their
    /// stops.
    std::vector<std::uint8_t> is_on_points_;
    std::optional<std::uint64_t> noted_generation_;

    // These only grow.
    std::vector<reckon_question> questions_;
    std::vector<reckon_decision> stopped_;
    std::vector<reckon_decision> started_;
    std::vector<reckon_decision> active_;
    std::vector<reckon_claim> requests_;
    std::vector<reckon_refusal> refusals_;
};

/// Empties the lists, so that a host that misses an error does not act on old events.
void forget_events(reckon_events* events) noexcept;

Claim claim_in(const Definition& definition, const reckon_claim& claim);

} // namespace reckon::c
