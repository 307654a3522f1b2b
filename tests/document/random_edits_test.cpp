#include <reckon/definition_document.hpp>
#include <reckon/definition_file.hpp>
#include <reckon/internal/upgrade.hpp>

#include "serialization/src/edit/definition_text.hpp"
#include "serialization/src/edit/merge_spec.hpp"
#include "serialization/src/edit/source_value.hpp"
#include "tests/serialization/random_spec.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/random_spec.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

namespace reckon {
namespace {

using detail::SourceValue;
using detail::ValueKind;
using test::Random;

constexpr std::uint32_t rounds = test::cases(50U);

/// Writes a spec in a random mix of TOML's spellings, full of comments.
class Speller {
public:
    explicit Speller(Random& random) : random_(random), line_end_(random.one_in(3) ? "\r\n" : "\n") {}

    std::string file(const DefinitionSpec& spec, const std::string& format = "format = 2") {
        detail::SyntaxNode plain = detail::scan_syntax(to_toml(spec).replace(0, format.size(), format));
        std::string text = body(detail::top_table(plain), "");
        text.resize(text.size() - (random_.one_in(4) ? line_end_.size() : 0));
        return (random_.one_in(4) ? "\xEF\xBB\xBF" : "") + text;
    }

private:
    std::string space() { return random_.pick({"", " ", " ", "\t "}); }
    std::string end_of_line() { return (random_.one_in(3) ? R"( # é, ] } ")" : "") + line_end_; }

    std::string lead() {
        std::string text;
        while (random_.one_in(3)) {
            text += end_of_line();
        }
        return text + space();
    }

    static std::string key(const SourceValue& entry) {
        const detail::Occurrence& occurrence = entry.occurrences.front();
        return occurrence.node->keys[occurrence.keys - 1].spelled;
    }

    /// The entry as one pair, or as a dotted pair for each of its own entries.
    std::vector<std::string> pairs(const SourceValue& entry) {
        const std::vector<SourceValue> inner = children(entry);
        if (entry.kind != ValueKind::table || inner.empty() || !random_.one_in(3)) {
            return {key(entry) + space() + '=' + space() + value(entry)};
        }
        std::vector<std::string> dotted;
        for (const SourceValue& child : inner) {
            for (const std::string& pair : pairs(child)) {
                dotted.push_back(key(entry) + space() + '.' + pair);
            }
        }
        return dotted;
    }

    std::string list(const SourceValue& written) {
        const bool lines = random_.one_in(2);
        const auto gap = [&] { return lines && !random_.one_in(5) ? end_of_line() + lead() : space(); };
        const std::vector<SourceValue> items = children(written);
        std::string text = '[' + gap();
        for (const SourceValue& item : items) {
            text += value(item) + (random_.one_in(10) ? gap() : "");
            text += (&item != &items.back() || random_.one_in(2) ? "," : "") + gap();
        }
        return text + ']';
    }

    std::string value(const SourceValue& written) {
        if (written.kind != ValueKind::table) {
            return written.kind == ValueKind::list ? list(written) : written.occurrences.front().node->text;
        }
        std::string text;
        for (const SourceValue& entry : children(written)) {
            for (const std::string& pair : pairs(entry)) {
                text += (text.empty() ? "" : ",") + space() + pair;
            }
        }
        return '{' + text + space() + '}';
    }

    std::string sections(const SourceValue& entry, const std::string& path) {
        std::string text;
        if (entry.kind == ValueKind::list) {
            for (const SourceValue& item : children(entry)) {
                text += lead() + "[[" + path + "]]" + end_of_line() + body(item, path + '.');
            }
            return text;
        }
        const std::vector<SourceValue> inner = children(entry);
        if (inner.empty() || !std::all_of(inner.begin(), inner.end(), fits_section) || random_.one_in(2)) {
            return lead() + '[' + space() + path + space() + ']' + end_of_line() + body(entry, path + '.');
        }
        for (const SourceValue& child : inner) {
            text += sections(child, path + '.' + key(child));
        }
        return text;
    }

    static bool fits_section(const SourceValue& entry) {
        const std::vector<SourceValue> inner = children(entry);
        return entry.kind == ValueKind::table || (!inner.empty() && inner.front().kind == ValueKind::table);
    }

    std::string body(const SourceValue& table, const std::string& prefix) {
        std::string lines;
        std::string later;
        for (const SourceValue& entry : children(table)) {
            if (fits_section(entry) && !random_.one_in(3)) {
                later += sections(entry, prefix + key(entry));
                continue;
            }
            for (const std::string& pair : pairs(entry)) {
                lines += lead() + pair + end_of_line();
            }
        }
        return lines + later;
    }

    Random& random_;
    std::string line_end_;
};

DefinitionSpec spec_of(const std::string& bytes) {
    return parse_definition(bytes, "bot.toml").value()->spec();
}

template <class Item> void edit_list(std::vector<Item>& items, Item added, Random& random) {
    if (!items.empty() && random.one_in(2)) {
        items.erase(items.begin() + static_cast<std::ptrdiff_t>(random.below(items.size())));
    } else if (random.one_in(4)) {
        random.shuffle(items);
    } else {
        items.insert(items.begin() + static_cast<std::ptrdiff_t>(random.below(items.size() + 1)), std::move(added));
    }
}

void tune(BehaviorSpec& behavior, Random& random) {
    behavior.weight = random.pick({0.5F, 2.0F, 3.25F});
    behavior.cooldown += Duration{250};
    for (Consideration& consideration : behavior.considerations) {
        if (auto* curve = std::get_if<Curve>(&consideration.rule); curve != nullptr && curve->points.empty()) {
            curve->x_shift = random.unit();
        }
    }
}

/// One edit of a kind that the inspector makes. It may leave the spec invalid.
void edit_once(DefinitionSpec& spec, Random& random) {
    BehaviorSpec& behavior = spec.behaviors[random.below(spec.behaviors.size())];
    const Consideration fresh{.input = random.pick(spec.inputs).name, .rule = test::random_curve(random)};
    BehaviorSpec other = random.one_in(2) ? behavior : BehaviorSpec{.priority = behavior.priority};
    other.name = "new " + std::to_string(random.bits());
    std::vector<Consideration>& considerations = behavior.considerations;
    const std::size_t kind = random.below(6);
    if (kind == 0) {
        tune(behavior, random);
    } else if (kind == 1) {
        behavior.name = other.name;
    } else if (kind == 2) {
        edit_list(spec.behaviors, other, random);
    } else if (kind == 3 || considerations.empty()) {
        edit_list(considerations, fresh, random);
    } else if (kind == 4) {
        edit_list(considerations, random.pick(considerations), random);
    } else {
        considerations[random.below(considerations.size())] = fresh;
    }
}

TEST(RandomEdits, EachSaveReadsBackAsTheEditedSpecInAnySpelling) {
    std::size_t saves = 0;
    for (std::uint32_t seed = 0; seed < rounds; ++seed) {
        Random random{seed};
        std::string bytes = Speller{random}.file(test::random_spec(random));
        DefinitionSpec spec = spec_of(bytes);
        for (int step = 0; step < 8; ++step) {
            DefinitionSpec next = spec;
            edit_once(next, random);
            if (next.behaviors.empty() || !validate(next).empty()) {
                continue;
            }
            spec = next;
            if (random.one_in(2)) {
                const Result<std::string> saved = edit_definition_text(bytes, spec, "bot.toml");
                ASSERT_TRUE(saved) << "seed " << seed << ": " << to_string(saved.errors());
                bytes = saved.value();
                ASSERT_EQ(to_toml(spec_of(bytes)), to_toml(spec)) << "seed " << seed;
                ++saves;
            }
        }
    }
    EXPECT_GT(saves, rounds);
}

TEST(RandomEdits, AnyFileCanBeEditedIntoAnyOtherDefinition) {
    for (std::uint32_t seed = 0; seed < rounds; ++seed) {
        Random random{seed};
        const auto any = [&](std::uint32_t other) {
            return seed % 2 == 0 ? test::random_spec(random) : test::random_written_spec(other);
        };
        const std::string bytes = Speller{random}.file(any(seed));
        const DefinitionSpec wanted = any(seed + 1);
        const Result<std::string> saved = edit_definition_text(bytes, wanted, "bot.toml");
        ASSERT_TRUE(saved) << "seed " << seed << ": " << to_string(saved.errors());
        ASSERT_TRUE(spec_of(saved.value()).behaviors == wanted.behaviors) << "seed " << seed;
        ASSERT_TRUE(spec_of(saved.value()).rules == wanted.rules) << "seed " << seed;
    }
}

TEST(RandomEdits, NoEditChangesNoByteAndTuningOnlyAddsOrReplacesValues) {
    for (std::uint32_t seed = 0; seed < rounds; ++seed) {
        Random random{seed};
        const std::string bytes = Speller{random}.file(test::random_spec(random));
        DefinitionSpec spec = spec_of(bytes);
        ASSERT_EQ(edit_definition_text(bytes, spec, "bot.toml").value(), bytes) << "seed " << seed;

        for (BehaviorSpec& behavior : spec.behaviors) {
            tune(behavior, random);
        }
        const std::string saved = edit_definition_text(bytes, spec, "bot.toml").value();
        for (const char mark : {'#', '[', '{'}) {
            ASSERT_EQ(std::count(saved.begin(), saved.end(), mark), std::count(bytes.begin(), bytes.end(), mark))
                << "seed " << seed;
        }
    }
}

/// Moves each item to the part of the same or a later file than the item before it.
template <class Item>
void deal(std::vector<Item> DefinitionSpec::*member, std::array<DefinitionSpec, 3>& parts, Random& random) {
    std::size_t file = 0;
    for (Item& item : std::exchange(parts.back().*member, {})) {
        file += random.below(parts.size() - file);
        (parts.at(file).*member).push_back(std::move(item));
    }
}

/// The spec in three files, each in its own spelling.
std::vector<DefinitionFile> spread(const DefinitionSpec& spec, Random& random) {
    std::array<DefinitionSpec, 3> parts{DefinitionSpec{}, {}, spec};
    std::swap(parts[0].max_active, parts[2].max_active);
    std::swap(parts[1].min_score, parts[2].min_score);
    deal(&DefinitionSpec::sets, parts, random);
    deal(&DefinitionSpec::inputs, parts, random);
    deal(&DefinitionSpec::groups, parts, random);
    deal(&DefinitionSpec::considerations, parts, random);
    deal(&DefinitionSpec::priorities, parts, random);
    deal(&DefinitionSpec::rules, parts, random);
    deal(&DefinitionSpec::kinds, parts, random);
    deal(&DefinitionSpec::templates, parts, random);
    deal(&DefinitionSpec::behaviors, parts, random);
    return {{"a", Speller{random}.file(parts[0], "#format= 2")},
            {"b", Speller{random}.file(parts[1])},
            {"bot", Speller{random}.file(parts[2])}};
}

template <class Item> bool have_same_items(const std::vector<Item>& a, const std::vector<Item>& b) {
    return std::is_permutation(a.begin(), a.end(), b.begin(), b.end());
}

/// Equal but for the order of what is declared by a key, which a spelling may change, and of the rules, which
/// follows their files.
bool have_same_declarations(DefinitionSpec a, DefinitionSpec b) {
    for (DefinitionSpec* spec : {&a, &b}) {
        std::ranges::sort(spec->sets);
        std::ranges::sort(spec->inputs, {}, &InputSpec::name);
        std::ranges::sort(spec->groups, {}, &GroupSpec::name);
        for (GroupSpec& group : spec->groups) {
            std::ranges::sort(group.inputs, {}, &InputSpec::name);
        }
        std::ranges::sort(spec->considerations, {}, &SharedConsideration::key);
        std::ranges::sort(spec->priorities, {}, &PrioritySpec::name);
        std::ranges::sort(spec->kinds, {}, &KindSpec::name);
        std::ranges::sort(spec->rules, {}, &RuleSpec::name);
        std::ranges::sort(spec->templates, {}, &BehaviorSpec::name);
    }
    return a == b;
}

TEST(RandomEdits, EveryKeyOfFormat2IsSavedInWhicheverFileHoldsIt) {
    for (std::uint32_t seed = 0; seed < rounds; ++seed) {
        Random random{seed};
        const DefinitionSpec saved = test::random_written_spec(seed);
        std::vector<DefinitionFile> files = spread(saved, random);
        ASSERT_TRUE(have_same_declarations(parse_definition(files).value()->spec(), saved)) << "seed " << seed;
        const DefinitionSpec wanted = test::random_written_spec(seed % 4 == 0 ? seed + 1 : seed, 1);
        const Result<std::vector<std::string>> edited = detail::edit_files(detail::named_bytes(files), wanted);
        ASSERT_TRUE(edited) << "seed " << seed << ": " << to_string(edited.errors());
        for (std::size_t i = 0; i < files.size(); ++i) {
            files[i].bytes = edited.value()[i];
        }
        ASSERT_TRUE(have_same_declarations(parse_definition(files).value()->spec(), wanted)) << "seed " << seed;
    }
}

TEST(RandomEdits, EveryKeyOfFormat2SurvivesAMergeWithAChangeBesideIt) {
    const auto retune = [](DefinitionSpec spec) {
        spec.max_active = spec.max_active % 8 + 1;
        for (BehaviorSpec& behavior : spec.behaviors) {
            behavior.params["theirs"] = true;
        }
        spec.kinds.insert(spec.kinds.begin(), {.name = "theirs"});
        return spec;
    };
    for (std::uint32_t seed = 0; seed < rounds; ++seed) {
        const DefinitionSpec base = test::random_written_spec(seed);
        const DefinitionSpec mine = test::random_written_spec(seed, 1);
        const DefinitionSpec merged = detail::merge_specs(base, mine, retune(base), [&](const Collision& collision) {
                                          ADD_FAILURE() << "seed " << seed << ": " << collision.location;
                                          return MergeSide::mine;
                                      }).value();
        DefinitionSpec wanted = retune(mine);
        ASSERT_TRUE(have_same_items(merged.kinds, wanted.kinds)) << "seed " << seed;
        wanted.kinds = merged.kinds;
        ASSERT_EQ(to_toml(merged), to_toml(wanted)) << "seed " << seed;
    }
}

/// The resolved spec, less what no decision depends on.
DefinitionSpec rules_of(const std::string& text) {
    DefinitionSpec rules = parse_definition(text, "f").value()->resolved();
    rules.min_score.reset();
    rules.refund_cooldown = false;
    for (BehaviorSpec& behavior : rules.behaviors) {
        behavior.refund_cooldown = behavior.refund_cooldown == true && behavior.commit > Duration{};
    }
    return rules;
}

TEST(RandomUpgrades, KeepEveryRuleAndEveryComment) {
    for (std::uint32_t seed = 0; seed < rounds; ++seed) {
        Random random{seed};
        DefinitionSpec spec = test::random_spec(random);
        spec.backoff = spec.refund_cooldown = true;
        spec.min_score.reset();
        for (InputSpec& input : spec.inputs) {
            input.range = random.one_in(2) ? no_range : input.range;
        }
        const std::string old = Speller{random}.file(spec, "format = 1");
        const Upgrade upgrade = upgrade_definition_text(old, "f").value();
        ASSERT_TRUE(rules_of(upgrade.bytes) == rules_of(old)) << "seed " << seed;
        ASSERT_EQ(std::ranges::count(upgrade.bytes, '#'), std::ranges::count(old, '#')) << "seed " << seed;
        const Upgrade again = upgrade_definition_text(upgrade.bytes, "f").value();
        ASSERT_TRUE(again.bytes == upgrade.bytes && again.old_defaults.empty());
    }
}

} // namespace
} // namespace reckon
