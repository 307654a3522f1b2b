// `think_many` against single thinks, on random definitions.

#include <reckon/batch.hpp>
#include <reckon/squad.hpp>

#include "tests/support/cases.hpp"
#include "tests/support/random_world.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <deque>
#include <map>
#include <set>

namespace reckon::test {
namespace {

/// What sets the bots of one case apart.
struct Mix {
    bool has_nans = false;
    bool has_squads = false;
    bool is_observed = false;
    Lazy lazy = Lazy::withheld;
};

/// Notes each think that it is shown, which for a bot that it does not observe is one that got `Senses`.
struct ThinkLog final : Observer {
    void on_think(const Brain& before, Time /*now*/, const Senses& /*senses*/, const Thought& thought) override {
        ++calls;
        if (observes(before.bot())) {
            thoughts.emplace(before.bot(), std::pair{before.fingerprint(), thought.active});
        }
    }

    [[nodiscard]] bool observes(BotId bot) const override { return is_on && bot % 5 == 0; }

    bool is_on = false;
    std::size_t calls = 0;
    std::multimap<BotId, std::pair<std::uint64_t, Decisions>> thoughts;
};

/// One host's brains and squads.
struct Side {
    Side(const DefinitionPtr& definition, std::size_t bots, const Mix& mix, InstructionSet kernel) : workspace(kernel) {
        log.is_on = mix.is_observed;
        workspace.set_observer(&log);
        for (std::size_t bot = 0; bot < bots; ++bot) {
            brains.emplace_back(definition, bot, 7);
            if (mix.has_squads && bot % 12 == 0) {
                squads.emplace_back(definition);
            }
            squad_of.push_back(mix.has_squads && bot % 12 != 11 ? &squads.back() : nullptr);
        }
    }

    std::vector<Brain> brains;
    std::deque<Squad> squads;
    std::vector<Squad*> squad_of;
    ThinkLog log;
    Workspace workspace;
};

/// One input of every row, copied from each bot's senses.
struct CopiedColumn {
    void add(std::optional<Value> value) {
        values.push_back(value ? value->number() : unset);
        ids.push_back(value ? value->id().value_or(99) : 99);
        has_id.push_back(value && value->id() ? 1 : 0);
        is_given = is_given || value;
    }

    template <class Input> void lend(Batch& batch, Input input, const InputSpec& spec) const {
        if (is_given && spec.type == InputType::id) {
            batch.set(input, ids, has_id);
        } else if (is_given) {
            batch.set(input, values);
        }
    }

    std::vector<float> values;
    std::vector<std::uint64_t> ids;
    std::vector<std::uint8_t> has_id;
    bool is_given = false;
};

/// The senses of many bots, as columns.
class CopiedSenses {
public:
    explicit CopiedSenses(const Definition& definition) : definition_(definition), own_(definition.inputs().size()) {
        for (const GroupId group : definition.groups()) {
            groups_.push_back({.columns = std::vector<CopiedColumn>(definition.inputs(group).size())});
        }
    }

    void add(const Senses& senses) {
        for (std::size_t input = 0; input < own_.size(); ++input) {
            own_[input].add(senses.value(definition_.inputs()[input]));
        }
        for (std::size_t index = 0; index < groups_.size(); ++index) {
            Group& group = groups_[index];
            const GroupId id = definition_.groups()[index];
            for (std::size_t target = 0; target < senses.targets(id).size(); ++target) {
                group.ids.push_back(senses.targets(id)[target]);
                for (std::size_t input = 0; input < group.columns.size(); ++input) {
                    group.columns[input].add(senses.value(definition_.inputs(id)[input], target));
                }
            }
            group.offsets.push_back(static_cast<std::uint32_t>(group.ids.size()));
        }
        claims_.insert(claims_.end(), senses.claims().begin(), senses.claims().end());
        claim_offsets_.push_back(static_cast<std::uint32_t>(claims_.size()));
    }

    void lend(Batch& batch) const {
        const DefinitionSpec& spec = definition_.resolved();
        batch.clear();
        for (std::size_t input = 0; input < own_.size(); ++input) {
            own_[input].lend(batch, definition_.inputs()[input], spec.inputs[input]);
        }
        for (std::size_t index = 0; index < groups_.size(); ++index) {
            const GroupId id = definition_.groups()[index];
            batch.set_targets(id, groups_[index].offsets, groups_[index].ids);
            for (std::size_t input = 0; input < groups_[index].columns.size(); ++input) {
                groups_[index].columns[input].lend(batch, definition_.inputs(id)[input],
                                                   spec.groups[index].inputs[input]);
            }
        }
        batch.set_claims(claim_offsets_, claims_);
    }

private:
    struct Group {
        std::vector<std::uint32_t> offsets{0};
        std::vector<TargetId> ids{};
        std::vector<CopiedColumn> columns{};
    };

    const Definition& definition_;
    std::vector<CopiedColumn> own_;
    std::vector<Group> groups_;
    std::vector<std::uint32_t> claim_offsets_{0};
    std::vector<Claim> claims_;
};

void replace_nans(std::vector<float>& values) {
    std::replace_if(
        values.begin(), values.end(), [](float value) { return std::isnan(value); }, 5.0F);
}

std::vector<Thought> thoughts_in(const Batch& batch, std::size_t bots) {
    std::vector<Thought> thoughts(bots);
    for (const BatchStop& stop : batch.stopped()) {
        thoughts[stop.row].stopped.push_back(stop);
    }
    for (const BatchDecision& decision : batch.started()) {
        thoughts[decision.row].started.push_back(decision);
    }
    for (const BatchDecision& decision : batch.active()) {
        thoughts[decision.row].active.push_back(decision);
    }
    for (const BatchClaimRequest& request : batch.claims()) {
        thoughts[request.row].claims.push_back(request);
    }
    for (const BatchRefusal& refusal : batch.refusals()) {
        thoughts[refusal.row].refusal = refusal.refusal;
    }
    return thoughts;
}

struct Totals {
    std::size_t thinks = 0;
    std::size_t with_senses = 0; ///< Of those in a batch.
    std::size_t single_questions = 0;
    std::size_t batch_questions = 0;
    std::size_t leases = 0;
};

/// The same bots in two hosts, of which one thinks for them in a batch.
class Twins {
public:
    Twins(std::uint64_t seed, const Mix& mix, Totals& totals) : mix_(mix), random_(seed), totals_(totals) {
        const RandomWorld world{seed, seed % 7 == 0 ? 20U : 4U,
                                seed % 3 == 0 ? Features::format_1 : Features::format_2};
        definition_ = world.definition;
        now_ = world.now;
        worlds_.assign(random_.pick({9U, 33U, 45U}), world);
        for (RandomWorld& own : worlds_) {
            own.random = Random{random_.bits()};
        }
        singles_.emplace(definition_, worlds_.size(), mix, InstructionSet::avx2);
        many_.emplace(definition_, worlds_.size(), mix,
                      seed % 2 == 0 ? InstructionSet::avx2 : InstructionSet::baseline);
        batch_.emplace(definition_);
    }

    void tick() {
        now_ += Duration{random_.pick({0, 100, 100, 200, 500, -100})};
        CopiedSenses columns{*definition_};
        std::vector<Brain*> due;
        std::vector<Thought> expected(worlds_.size());
        for (std::size_t bot = 0; bot < worlds_.size(); ++bot) {
            Senses senses{definition_};
            step(bot, senses);
            columns.add(senses);
            due.push_back(random_.one_in(10) ? nullptr : &many_->brains[bot]);
            expected[bot] = due.back() != nullptr ? think_singly(bot, senses) : Thought{};
        }
        columns.lend(*batch_);
        batch_->set_squads(many_->squad_of);
        think_in_batch(due);
        compare(expected);
    }

    void count() {
        totals_.with_senses += many_->log.calls;
        EXPECT_EQ(many_->log.thoughts, singles_->log.thoughts);
    }

private:
    void step(std::size_t bot, Senses& senses) {
        RandomWorld& world = worlds_[bot];
        world.step();
        world.now = now_;
        if (!mix_.has_nans) {
            replace_nans(world.own);
            for (auto& targets : world.groups) {
                std::for_each(targets.begin(), targets.end(), [](auto& target) { replace_nans(target.values); });
            }
        }
        world.claims.resize(mix_.has_squads ? 0 : world.claims.size());
        world.meddle(singles_->brains[bot]);
        world.meddle(many_->brains[bot]);
        world.fill(senses, mix_.lazy);
    }

    Thought think_singly(std::size_t bot, Senses& senses) {
        Squad* const squad = singles_->squad_of[bot];
        if (squad != nullptr) {
            squad->brief(bot, now_, senses);
        }
        const Thought thought = singles_->brains[bot].think(now_, senses, singles_->workspace, [&](const Question& q) {
            ++totals_.single_questions;
            return worlds_[bot].answer(q);
        });
        if (squad != nullptr) {
            squad->submit(bot, thought);
        }
        ++totals_.thinks;
        return {.stopped = thought.stopped,
                .started = thought.started,
                .active = thought.active,
                .claims = thought.claims,
                .refusal = thought.refusal};
    }

    void think_in_batch(std::span<Brain* const> due) {
        std::set<std::tuple<std::uint32_t, InputId, TargetInputId, TargetId>> asked;
        do {
            batch_->answer([&](const BatchQuestion& question) {
                EXPECT_TRUE(asked.emplace(question.row, question.input, question.target_input, question.target).second);
                return worlds_[question.row].answer(question);
            });
            think_many(now_, due, *batch_, many_->workspace).value();
        } while (!batch_->questions().empty());
        totals_.batch_questions += asked.size();
    }

    void compare(const std::vector<Thought>& expected) {
        const std::vector<Thought> thoughts = thoughts_in(*batch_, worlds_.size());
        for (std::size_t bot = 0; bot < worlds_.size(); ++bot) {
            ASSERT_EQ(thoughts[bot], expected[bot]) << "bot " << bot;
            const Brain& one = singles_->brains[bot];
            const Brain& other = many_->brains[bot];
            ASSERT_EQ(other.fingerprint(), one.fingerprint()) << "bot " << bot;
            ASSERT_EQ(other.clock(), one.clock());
            ASSERT_EQ(other.counters().refusals, one.counters().refusals);
            ASSERT_EQ(other.counters().clock_went_back, one.counters().clock_went_back);
        }
        for (std::size_t squad = 0; squad < singles_->squads.size(); ++squad) {
            totals_.leases += singles_->squads[squad].settle(now_).size();
            many_->squads[squad].settle(now_);
            ASSERT_TRUE(std::ranges::equal(many_->squads[squad].leases(), singles_->squads[squad].leases()));
        }
    }

    Mix mix_;
    Random random_;
    Totals& totals_;
    DefinitionPtr definition_;
    Time now_{};
    std::vector<RandomWorld> worlds_;
    std::optional<Side> singles_;
    std::optional<Side> many_;
    std::optional<Batch> batch_;
};

Totals play_twins(std::uint64_t count, const Mix& mix) {
    Totals totals;
    for (std::uint64_t seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Twins twins{seed, mix, totals};
        for (int tick = 0; tick < 16 && !testing::Test::HasFailure(); ++tick) {
            twins.tick();
        }
        twins.count();
    }
    return totals;
}

TEST(BatchProperty, ItGivesTheResultsOfSingleThinksWithHardlyAnySenses) {
    const Totals totals = play_twins(cases(150U), {});
    EXPECT_LT(totals.with_senses, totals.thinks / 5);
    EXPECT_GT(totals.batch_questions, cases(2000U));
    EXPECT_LE(totals.batch_questions, totals.single_questions + totals.single_questions / 100);
}

TEST(BatchProperty, LazyInputsThatHaveColumnsAreNotAsked) {
    EXPECT_EQ(play_twins(cases(40U), {.lazy = Lazy::given}).batch_questions, 0U);
}

TEST(BatchProperty, ItBriefsAndSubmitsAsAHostWould) {
    EXPECT_GT(play_twins(cases(80U), {.has_squads = true}).leases, cases(200U));
}

TEST(BatchProperty, NansAndObservedBotsGetSensesAndTheSameResults) {
    const Totals totals = play_twins(cases(60U), {.has_nans = true, .has_squads = true, .is_observed = true});
    EXPECT_GT(totals.with_senses, totals.thinks / 5);
    play_twins(cases(30U), {.is_observed = true});
}

} // namespace
} // namespace reckon::test
