#pragma once

#include <reckon/scenario.hpp>

#include <string_view>

namespace reckon::detail {

/// Reads one line of UTF-8 against the definition. Throws `BadResult`, whose error has no file and no line.
ScenarioLine read_scenario_line(const Definition& definition, std::string_view text);

/// What a line shows of who answers the scenario's claims.
struct LineOutline {
    BotId bot = 0;
    bool gives_claims = false;
};

/// Reads only that much. Throws as `read_scenario_line` does.
LineOutline skim_scenario_line(std::string_view text);

/// Works out, a line at a time, who answers a scenario's claims.
class ClaimsSurvey {
public:
    void add(const LineOutline& line) noexcept {
        has_several_bots_ = has_several_bots_ || line.bot != first_bot_.value_or(line.bot);
        first_bot_ = first_bot_.value_or(line.bot);
        gives_claims_ = gives_claims_ || line.gives_claims;
    }

    /// No later line can change the answer.
    [[nodiscard]] bool is_final() const noexcept { return gives_claims_; }

    [[nodiscard]] ScenarioClaims answers() const noexcept {
        return has_several_bots_ && !gives_claims_ ? ScenarioClaims::settled : ScenarioClaims::given;
    }

private:
    std::optional<BotId> first_bot_;
    bool has_several_bots_ = false;
    bool gives_claims_ = false;
};

} // namespace reckon::detail
