#include "examples/shooter/shooter.hpp"
#include "tests/support/cases.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace shooter {
namespace {

using namespace std::chrono_literals;

/// What the bots decided in one match.
class Match : public reckon::Observer {
public:
    Match(const reckon::DefinitionPtr& definition, std::uint32_t seed, reckon::Duration length)
        : definition_(definition), host_(definition, seed) {
        reckon::Workspace workspace;
        workspace.set_observer(this);
        while (host_.game().now < length) {
            fetched_.clear();
            host_.tick(workspace);
        }
    }

    void on_think(const reckon::Brain& before, reckon::Time /*now*/, const reckon::Senses& senses,
                  const reckon::Thought& thought) override {
        const Player& player = *find(game().players, before.bot());
        std::vector<reckon::TargetId> enemies;
        for (const reckon::Decision& decision : thought.active) {
            const std::string& group = spec_of(decision).targets;
            if (group == "enemies") {
                enemies.push_back(decision.target.value());
            } else if (group == "pickups") {
                ++fetches;
                shared_fetches += fetched_.emplace(player.team, decision.target.value()).second ? 0 : 1;
            }
            if (spec_of(decision).priority == "hands") {
                blind_attacks += in_sight(player.tile, game().entity(decision.target.value())->tile) ? 0 : 1;
            }
        }
        if (enemies.size() == 2) {
            ++(enemies.front() == enemies.back() ? agreements : disagreements);
        }
        for (const reckon::Decision& decision : thought.started) {
            ++starts[spec_of(decision).name];
        }
        count_spots(senses);
    }

    [[nodiscard]] const Game& game() const { return host_.game(); }

    int agreements = 0; ///< Thinks after which feet and hands were on the same enemy.
    int disagreements = 0;
    int fetches = 0;        ///< Thinks after which the bot was running for a pickup.
    int shared_fetches = 0; ///< Those in which a teammate was running for it too.
    int blind_attacks = 0;  ///< Thinks after which it was aiming at an enemy out of sight.
    int spots = 0;
    int spot_queries = 0;
    std::map<std::string, int> starts;

private:
    [[nodiscard]] const reckon::BehaviorSpec& spec_of(const reckon::Decision& decision) const {
        return definition_->resolved().behaviors[definition_->index(decision.behavior).value()];
    }

    void count_spots(const reckon::Senses& senses) {
        const reckon::GroupId group = definition_->group("spots").value();
        for (const char* name : {"path", "exposed"}) {
            const reckon::TargetInputId input = definition_->input(group, name).value();
            for (std::size_t spot = 0; spot < senses.targets(group).size(); ++spot) {
                spot_queries += senses.get(input, spot) ? 1 : 0;
            }
        }
        spots += static_cast<int>(senses.targets(group).size());
    }

    reckon::DefinitionPtr definition_;
    Host host_;
    std::set<std::pair<std::size_t, reckon::TargetId>> fetched_; ///< In this tick, by team.
};

reckon::DefinitionPtr shooter_definition() {
    return reckon::load_definition(SHOOTER_DEFINITION).value();
}

/// The definition after an edit of each behavior.
template <class Edit> reckon::DefinitionPtr shooter_with(const Edit& edit) {
    reckon::DefinitionSpec spec = shooter_definition()->spec();
    std::for_each(spec.templates.begin(), spec.templates.end(), edit);
    std::for_each(spec.behaviors.begin(), spec.behaviors.end(), edit);
    return reckon::compile(std::move(spec)).value();
}

const std::deque<Match>& whole_matches() {
    static const std::deque<Match> matches = [] {
        std::deque<Match> played;
        for (std::uint32_t seed = 1; seed <= reckon::test::cases(5U); ++seed) {
            played.emplace_back(shooter_definition(), seed, 2min);
        }
        return played;
    }();
    return matches;
}

TEST(Shooter, FeetAndHandsNeverDisagreeInWholeMatches) {
    for (const Match& match : whole_matches()) {
        EXPECT_GT(match.agreements, 500);
        EXPECT_EQ(match.disagreements, 0);
    }
    const auto untie = [](reckon::BehaviorSpec& behavior) {
        std::erase_if(behavior.considerations, [](const reckon::Consideration& consideration) {
            const auto* gate = std::get_if<reckon::Gate>(&consideration.rule);
            return gate != nullptr && gate->condition.ends_with("target.id == chosen.hands");
        });
    };
    EXPECT_GT(Match(shooter_with(untie), 1, 30s).disagreements, 0);
}

TEST(Shooter, NoTwoTeammatesRunForOnePickupInWholeMatches) {
    for (const Match& match : whole_matches()) {
        EXPECT_GT(match.fetches, 500);
        EXPECT_EQ(match.shared_fetches, 0);
    }
    const auto unshare = [](reckon::BehaviorSpec& behavior) {
        if (behavior.claim) {
            behavior.claim->name.clear();
        }
    };
    EXPECT_GT(Match(shooter_with(unshare), 1, 30s).shared_fetches, 0);
}

TEST(Shooter, OnlyGraceLetsAnAttackOutlastABlockedRay) {
    EXPECT_GT(whole_matches().front().blind_attacks, 50);
    const auto remove_grace = [](reckon::BehaviorSpec& behavior) {
        for (reckon::Consideration& consideration : behavior.considerations) {
            if (auto* gate = std::get_if<reckon::Gate>(&consideration.rule)) {
                gate->grace.reset();
            }
        }
    };
    EXPECT_EQ(Match(shooter_with(remove_grace), 1, 30s).blind_attacks, 0);
}

TEST(Shooter, AMatchUsesEveryBehaviorAndEveryBotScores) {
    const Match& match = whole_matches().front();
    const reckon::DefinitionPtr definition = shooter_definition();
    for (const reckon::BehaviorSpec& behavior : definition->resolved().behaviors) {
        EXPECT_TRUE(match.starts.contains(behavior.name)) << behavior.name;
    }
    for (const Player& player : match.game().players) {
        EXPECT_GT(player.kills, 0) << player.id;
    }
}

TEST(Shooter, ARecordedMatchIsTheSameMatchWithEveryDeathAndEveryAnswerAboutASpot) {
    const reckon::DefinitionPtr definition = shooter_definition();
    reckon::RecordingEncoder encoder;
    reckon::Workspace workspace;
    workspace.set_observer(&encoder);
    Host host{definition, 1};
    while (host.game().now < 15s) {
        host.tick(workspace);
    }
    std::string bytes = reckon::RecordingEncoder::header();
    encoder.take(bytes);
    reckon::Recording recording;
    recording.append(bytes).value();

    const Match unrecorded{definition, 1, 15s};
    EXPECT_FALSE(recording.marks().empty());
    for (const Player& player : unrecorded.game().players) {
        EXPECT_EQ(player.tile, find(host.game().players, player.id)->tile);
        EXPECT_EQ(player.deaths, std::ssize(recording.marks_of(player.id)));
        const reckon::Snapshot think = recording.snapshot(player.id, 30).value();
        const reckon::Definition& recorded = *think.senses.definition();
        const reckon::GroupId spots = recorded.group("spots").value();
        EXPECT_FALSE(think.senses.targets(spots).empty());
        for (std::size_t spot = 0; spot < think.senses.targets(spots).size(); ++spot) {
            EXPECT_TRUE(think.senses.get(recorded.input(spots, "exposed").value(), spot));
        }
    }
}

TEST(Shooter, FewSpotsNeedAPathOrASightQuery) {
    const Match& match = whole_matches().front();
    EXPECT_GT(match.spot_queries, 0);
    EXPECT_LT(match.spot_queries, match.spots / 5);
}

} // namespace
} // namespace shooter
