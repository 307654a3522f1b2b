#include "examples/shooter/shooter.hpp"

#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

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
        std::vector<reckon::TargetId> enemies;
        for (const reckon::Decision& decision : thought.active) {
            const std::string& group = spec_of(decision).targets;
            if (group == "enemies") {
                enemies.push_back(decision.target.value());
            } else if (group == "pickups") {
                ++fetches;
                const std::size_t team = find(host_.game().players, before.bot())->team;
                shared_fetches += fetched_.emplace(team, decision.target.value()).second ? 0 : 1;
            }
        }
        if (enemies.size() == 2) {
            ++(enemies.front() == enemies.back() ? agreements : disagreements);
        }
        for (const reckon::Decision& decision : thought.started) {
            ++starts[spec_of(decision).name];
        }
        for (const reckon::Stop& stop : thought.stopped) {
            const bool is_shot = stop.decision.type == definition_->type("Fire").value();
            interrupted_attacks += is_shot && stop.reason == reckon::StopReason::interrupted ? 1 : 0;
        }
        count_spots(senses);
    }

    [[nodiscard]] const Game& game() const { return host_.game(); }

    int agreements = 0; ///< Thinks after which feet and hands were on the same enemy.
    int disagreements = 0;
    int fetches = 0;        ///< Thinks after which the bot was running for a pickup.
    int shared_fetches = 0; ///< Those in which a teammate was running for it too.
    int interrupted_attacks = 0;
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

const Match& whole_match() {
    static const Match match{shooter_definition(), 1, 5min};
    return match;
}

TEST(Shooter, FeetAndHandsNeverDisagreeInAWholeMatch) {
    EXPECT_GT(whole_match().agreements, 1000);
    EXPECT_EQ(whole_match().disagreements, 0);

    const auto untie = [](reckon::BehaviorSpec& behavior) {
        std::erase_if(behavior.considerations, [](const reckon::Consideration& consideration) {
            const auto* gate = std::get_if<reckon::Gate>(&consideration.rule);
            return gate != nullptr && gate->condition.ends_with("target.id == chosen.hands");
        });
    };
    EXPECT_GT(Match(shooter_with(untie), 1, 1min).disagreements, 0);
}

TEST(Shooter, NoTwoTeammatesRunForOnePickupInAWholeMatch) {
    EXPECT_GT(whole_match().fetches, 1000);
    EXPECT_EQ(whole_match().shared_fetches, 0);

    const auto unshare = [](reckon::BehaviorSpec& behavior) {
        if (behavior.claim) {
            behavior.claim->name.clear();
        }
    };
    EXPECT_GT(Match(shooter_with(unshare), 1, 1min).shared_fetches, 0);
}

TEST(Shooter, AMatchUsesEveryBehaviorAndEveryBotKillsAndDies) {
    const reckon::DefinitionPtr definition = shooter_definition();
    for (const reckon::BehaviorSpec& behavior : definition->resolved().behaviors) {
        EXPECT_TRUE(whole_match().starts.contains(behavior.name)) << behavior.name;
    }
    for (const Player& player : whole_match().game().players) {
        EXPECT_GT(player.kills, 0) << player.id;
        EXPECT_GT(player.deaths, 0) << player.id;
    }
}

TEST(Shooter, FewSpotsNeedAPathOrASightQuery) {
    EXPECT_GT(whole_match().spot_queries, 0);
    EXPECT_LT(whole_match().spot_queries, whole_match().spots / 5);
}

} // namespace
} // namespace shooter
