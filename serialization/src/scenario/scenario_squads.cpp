#include "scenario/scenario_squads.hpp"

#include <reckon/internal/program.hpp>
#include <reckon/internal/text.hpp>

#include "scenario/json_fields.hpp"

#include <fmt/format.h>

namespace reckon::detail {

Squad& ScenarioSquads::named(const SquadName& name) {
    return squads_.try_emplace(name, definition_).first->second;
}

void ScenarioSquads::settle() {
    for (Squad* squad : unsettled_) {
        squad->settle(tick_);
    }
    unsettled_.clear();
    in_tick_.clear();
}

ScenarioClaims ScenarioSquads::answers_after(const ScenarioLine& line) const {
    if (line.answers != ScenarioClaims::unknown) {
        return line.answers;
    }
    ClaimsSurvey survey = survey_;
    survey.add({line.bot, line.claims.has_value()});
    // Without looking ahead, this may show that earlier lines were not played as they would be from a file.
    if (has_mattered_ && survey.answers() != survey_.answers()) {
        reject(line.claims
                   ? R"(this line gives "claims", but a squad has already answered for earlier lines; put )"
                     R"("claims": [] on the first line)"
                   : R"(a second bot calls for a squad, but the first has already thought without one; put )"
                     R"("squad": "NAME" on each bot's first line, or "claims": [] on the first line for no squad)");
    }
    return survey.answers();
}

void ScenarioSquads::brief(const ScenarioLine& line, const SquadName& squad, std::span<const Claim> given,
                           Senses& senses) {
    if (!definition_->program().has_claims) {
        return;
    }
    if (squad && line.claims) {
        reject(fmt::format(R"(bot {} is in the squad {}, which answers its claims, so it takes no "claims")", line.bot,
                           quote(*squad)));
    }
    const ScenarioClaims answers = answers_after(line);
    if (line.time != tick_ || in_tick_.contains(line.bot)) {
        settle();
    }
    if (squad || answers == ScenarioClaims::settled) {
        named(squad).brief(line.bot, line.time, senses);
        has_mattered_ = has_mattered_ || (!squad && !senses.claims().empty());
        return;
    }
    if (line.answers == ScenarioClaims::unknown && !survey_.is_final() && !line.claims) {
        has_mattered_ = has_mattered_ || !named(squad).leases().empty();
    }
    for (const Claim& claim : given) {
        senses.set_claim(claim);
    }
}

void ScenarioSquads::submit(const ScenarioLine& line, const SquadName& squad, const SquadName& left,
                            const Thought& thought) {
    if (!definition_->program().has_claims) {
        return;
    }
    if (left != squad) {
        named(left).release(line.bot);
    }
    survey_.add({line.bot, line.claims.has_value()});
    named(squad).submit(line.bot, thought);
    unsettled_.insert(&named(squad));
    in_tick_.insert(line.bot);
    tick_ = line.time;
}

} // namespace reckon::detail
