#include <reckon/internal/reload.hpp>

#include "tests/serialization/mistakes.hpp"

#include <gtest/gtest.h>

namespace reckon {
namespace {

using test::expect_one_error;

const std::string with_inputs = R"(format = 2
inputs.health = { range = [0, 9] }
inputs.'santé' = {}
targets.foes.far = { range = [0, 9] }
)";
const std::string in_hunt = with_inputs + "[[behavior]]\nname = 'hunt'\ntargets = 'foes'\n";
const std::string two_heirs = "\n[[behavior]]\nname = 'a'\nextends = 't'\n[[behavior]]\nname = 'b'\nextends = 't'\n";

TEST(FormulaErrors, PointAtTheCauseInEveryKindOfString) {
    const std::string hint = R"(unknown input "helth"; did you mean "health"?)";
    expect_one_error(in_hunt + "considerations = [{ note = 'é🙂', if = ",
                     {{R"("^helth < 3")", hint},
                      {R"('santé < 1 or ^helth < 3')", hint},
                      {R"("sant\u00E9\t< 1\nor sant\U000000E9 > 2 or ^helth")", hint},
                      {R"("health < 3 or ^\u0068elth")", hint},
                      {R"("""santé < 1 or ^helth""")", hint},
                      {"\"\"\"\n  santé < 1\n\n\tor ^helth\n\"\"\"", hint},
                      {"\"\"\"\r\n  santé < 1\r\n  or ^helth\"\"\"", hint},
                      {"\"\"\"\\\n  santé < 1 \\  \r\n\n  \\\n or \\\n  ^helth\"\"\"", hint},
                      {"'''\n\n  santé < 1\r\n  or ^helth'''", hint},
                      {"'''health < 3 ^\\\n or 1'''", "a formula has no"},
                      {R"("health < ^")", "the formula ends"},
                      {R"("health < 3 ^&& target.far < 2")", "write and"},
                      {R"("health < 3 and ^far < 2")", R"(did you mean "target.far"?)"}},
                     " }]");
}

TEST(FormulaErrors, ArithmeticIsNoCondition) {
    const std::string before = in_hunt + "considerations = [{ if = '";
    const std::string words =
        R"(is arithmetic, which is no condition; compare it with something, or score it with "value")";
    expect_one_error(
        before,
        {{"^health / 100", words}, {"^-health", words}, {"^(1 - health)", words}, {"^clamp(health, 0, 1)", words}},
        "' }]");
    for (const char* allowed : {"health", "count(foes)", "max(foes, target.far)", "health / 100 > 0.5", "not health"}) {
        EXPECT_TRUE(detail::parse_spec(before + allowed + "' }]", "f")) << allowed;
    }
}

TEST(ParamErrors, ADurationCannotNameAnInput) {
    const std::string before = "format = 2\ninputs.patience.type = 'duration'\n[[behavior]]\nname = 'build'\n";
    const std::string after = "\n[[behavior]]\nname = 'eat'\nparams = { time = '3s' }\n";
    expect_one_error(before, {{"params = { time = ^'patience' }", "a param cannot read an input"}}, after);
    EXPECT_TRUE(detail::parse_spec(before + "params = { shown = 'patience' }" + after, "f"));
    EXPECT_TRUE(detail::parse_spec(before + "params = { time = 'patience' }" + after, "f", detail::validate_contents))
        << "a recording that holds it still opens";
}

TEST(FormulaErrors, AreFoundWhereverAFormulaStands) {
    expect_one_error(with_inputs,
                     {{"inputs.x.value = '1 + ^helth'\ninputs.y.value = 'x + 1'", "did you mean"},
                      {"targets.foes.x = { value = '1 + ^target.fr' }", R"(did you mean "target.far"?)"},
                      {"considerations.c = { value = 'abs(^helth)', above = 1 }", "did you mean"},
                      {"[templates.t]\nconsiderations = [{ if = '1 < ^helth' }]" + two_heirs, "did you mean"}});
    const std::vector<Error> errors = test::errors_of(
        in_hunt + "considerations = [{ if = '1 + a' }, { if = '1 + 1 + b' }]\n[considerations]\nc.if = '(c)'");
    EXPECT_EQ(to_string(errors),
              "f:8:31: unknown input \"a\"\nf:8:53: unknown input \"b\"\nf:10:10: unknown input \"c\"");
}

TEST(InheritedErrors, AreReportedOnceWhereTheKeyIsWritten) {
    expect_one_error(with_inputs + "[templates.t]\n",
                     {{"weight = ^-1", "must be from 0"},
                      {"cooldown = ^'helth'", "did you mean"},
                      {"targets = ^'fose'\nconsiderations = [{ if = 'target.far < 1' }]", R"(did you mean "foes"?)"},
                      {"considerations = [{ if = ^'target.far < 1' }]", R"(has no "targets")"},
                      {"extends = 'u'\n[templates.u]\nconsiderations = [{ input = ^'helth', is = true }]", "health"},
                      {"considerations = [{ input = 'health', is = true }, ^{ input = 'santé', curve = 'sine' }]",
                       R"(needs a "range")"}},
                     two_heirs);
    expect_one_error(in_hunt + "[kinds.heir]\nextends = 'base'\n[kinds.base]\n",
                     {{"inputs = { helth = ^1 }", R"(did you mean "health"?)"},
                      {"inputs = { health = ^'2s' }", "is a number"},
                      {"weights = { hnut = ^2 }", R"(did you mean "hunt"?)"},
                      {"sets = ^'elite'", "unknown set"}});
}

TEST(Cascades, AnUnreadInputIsNotBlamedOnWhatReadsIt) {
    const std::string readers = R"(
y = { value = "x + 1s", type = "duration" }
[kinds.k]
inputs = { x = "2s" }
[[behavior]]
name = "a"
delay = [0, "x"]
considerations = [{ if = "x < 1s", grace = "x" }, { input = "x", above = "1s" }])";
    expect_one_error("format = 2\n[inputs]\n",
                     {{"x = { type = ^'durtion', default = '1s' }", R"(did you mean "duration"?)"},
                      {"x = { ^tpye = 'duration', default = '1s' }", R"(did you mean "type"?)"},
                      {"x = { default = ^'1s' }", R"(type = "duration")"},
                      {"x = ^'1s'", "must be a table"}},
                     readers);
    expect_one_error("format = 2\n", {{"[^input]\nx = { type = 'duration' }", R"(did you mean "inputs"?)"}}, readers);
    expect_one_error("format = 2\n[targets.g]\n",
                     {{"x = { ^valuse = ['a', 'b'], default = 'a' }", "unknown key"},
                      {"x = { values = ^'a, b' }", "a list of names"}},
                     "\n[[behavior]]\nname = 'a'\ntargets = 'g'\n"
                     "considerations = [{ if = \"target.x == 'a'\" }, { input = 'target.x', equals = 'b' }]");
}

TEST(Cascades, AnUnreadTemplateOrKeyIsNotBlamedOnItsHeirs) {
    const std::string start = with_inputs + "priorities = { p.rank = 1, q.rank = 2 }\n";
    const std::string reads = "\nconsiderations = [{ if = 'target.far < 1' }, { input = 'target.far', is = true }]";
    expect_one_error(
        start,
        {{"[^template.t]\npriority = 'p'" + two_heirs, R"(did you mean "templates"?)"},
         {"[templates.t]\n^priorty = 'p'" + two_heirs, "unknown key"},
         {"[templates.t]\npriority = 'p'\n^target = 'foes'" + reads + two_heirs + reads, "unknown key"},
         {"templates.t = ^5" + two_heirs, "must be a table"},
         {"templates.t = { priority = 'p', targets = 'foes' }\n[[behavior]]\nname = 'a'\n^inherits = 't'" + reads,
          R"(did you mean "extends"?)"},
         {"kinds.k.weights.a = 2\n[[^behaviors]]\nname = 'a'", "unknown key"},
         {"targets.spots.positions = { shape = 'grid', radius = 90, ^spacng = 9 }", "unknown key"}});
}

TEST(Guesses, ThatAreNotTheFormatSayWhatIs) {
    expect_one_error(in_hunt, {{"^if = 'health < 3'", "considerations = [{ if ="},
                               {"considerations = [^'health < 3']", R"(write { if = "health < 3" })"},
                               {"considerations = [{ ^condition = 'health < 3' }]", R"(did you mean "if"?)"},
                               {"considerations = [{ if = 'health < 3', ^weight = 2 }]", R"(did you mean "factor"?)"},
                               {"considerations = [{ input = 'health', equals = ^[1, 2] }]", "x in ["},
                               {"claim = ^'pickup'", R"(write { name = "pickup" })"},
                               {"^kind = 'sniper'", R"(the kind's "sets")"},
                               {"extends = 'elsewhere'\n^include = ['a.toml']", "at the top of the file"}});
    expect_one_error("format = 2\n[inputs]\n", {{"x = ^'1 + 2'", R"(write { value = "1 + 2" })"},
                                                {"include = ^['a.toml']", "at the top of the file"}});
    expect_one_error("", {{"^[[behavior]]\nname = 'a'\nextends = 'elsewhere'", "If another file includes this one"},
                          {"format = 2\n^import = ['a.toml']" + two_heirs, R"(did you mean "include"?)"}});
}

TEST(Guesses, AtTheQuotingOfFormulasAndPathsSayTheFix) {
    expect_one_error("format = 2\n", {{R"(a = { if = "kind == "^laser"" })", "use the other kind inside it"},
                                      {R"(if = 'kind == '^laser'')", "use the other kind inside it"},
                                      {"a = { if = ^health < 3 }", "a formula goes in quotes"},
                                      {"include = ['a.toml', ^b.toml]", R"(go in quotes: "b.toml")"},
                                      {R"(include = ["parts\^weapons.toml"])", "write / between folders"},
                                      {R"(include = ["parts\u^nits.toml"])", "write / between folders"}});
}

TEST(Guesses, AtTheSyntaxOfAFormulaSayWhatItIs) {
    expect_one_error("inputs.idle.type = 'duration'\ninputs.stance.values = ['up', 'prone']\n" + in_hunt +
                         "considerations = [{ if = \"",
                     {{"health ^|| 1", "write or"},
                      {"^!health", "write not"},
                      {"health < ^0.5f", "only digits and a point"},
                      {"health < 50^%", "a share as 0.5"},
                      {"target^->far < 1", "write a dot"},
                      {"stance in ^('up', 'prone')", "x in [a, b]"},
                      {"stance == ^stance.prone", "goes in quotes: 'prone'"},
                      {"1 ^if health else 2", "if(condition, then, else)"},
                      {"if ^health then 1 else 2", "if(condition, then, else)"},
                      {"health ^between 1 and 3", "a <= x and x <= b"},
                      {"count(foes ^where target.far < 3)", "a comma"},
                      {"^foes.count > 1", "count(foes)"},
                      {"^all(foes, target.far < 3)", "not any("},
                      {"target.id != ^null", "is none"},
                      {"^kind == 'sniper'", "let the kind set it"},
                      {"^if(health, 'up', 'prone') == stance", "only a derived input"},
                      {"idle > ^'2s'", "a duration has no quotes"}},
                     "\" }]");
}

TEST(Guesses, AtWhatAKeyTakesSayWhatItDoes) {
    expect_one_error(in_hunt + "considerations = [",
                     {{"^{ factor = 2 }", R"(the behavior's "weight")"},
                      {"^{ grace = '1s' }", R"(a gate needs "if")"},
                      {"^{ value = 'health < 3' }", R"(a condition goes in "if")"},
                      {"{ if = 'health < 3', factor = ^'health' }", "add a curve"},
                      {"{ if = 'health < 3', ^then = 2 }", R"(did you mean "factor"?)"},
                      {"{ if = 'health < 3', ^else = 2 }", "the opposite case"},
                      {"{ if = ^['health < 3', 'health > 1'] }", "join the conditions"},
                      {"{ if = '1', when = ^'health < 3' }", R"(a formula goes in "if")"},
                      {"{ input = 'health', below = ^'target.far' }", R"(in an "if")"},
                      {"{ input = ^'target.id', above = 1 }", R"(goes in "value" or "if")"},
                      {"{ input = 'health', is = ^'low' }", R"(use "equals")"},
                      {"{ input = 'health', curve = 'linear', range = [0, ^'reach'] }", "differs by bot"}},
                     "]");
    expect_one_error(in_hunt, {{"weight = ^'health / 2'", "add a curve"},
                               {"cooldown = ^'2 * pause'", R"(an input with type = "duration")"},
                               {"claim = ^true", "claim = {}"},
                               {"[[behavior]]\nname = 'chase'\nextends = ^'hunt'", "only a template can be extended"},
                               {"steps = [^{ type = 'Goto' }]", R"(steps = ["Goto", "Take"])"},
                               {"[kinds.k]\n^health = 3", "a trait goes in inputs"},
                               {"^[[kinds]]\nname = 'k'", "[kinds.NAME]"},
                               {"[templates.t]\n^name = 't'", "in its header"},
                               {"[targets.spots]\npositions = ^'ring'", "shape = "}});
    expect_one_error("format = 2\n[inputs]\n", {{"x = ^3", "{ default = 3 }"},
                                                {"x = { type = ^'bool' }", R"(needs no "type")"},
                                                {"x = { type = ^'enum' }", "values = ["},
                                                {"x = { type = 'id', default = ^'none' }", "none unless"},
                                                {"x = { range = [0, ^'5s'] }", R"(type = "duration")"}});
}

TEST(Guesses, ATypeReplacesTheStepsOfATemplateButNotItsOwn) {
    const DefinitionPtr definition = parse_definition(R"(format = 2
templates.errand.steps = ["Goto", "Take"]
behavior = [{ name = "a", extends = "errand", type = "Wait" }, { name = "b", type = "Fetch", steps = ["Goto"] }])",
                                                      "f")
                                         .value();
    EXPECT_TRUE(definition->resolved().behaviors.at(0).steps.empty());
    EXPECT_EQ(definition->resolved().behaviors.at(1).steps, std::vector<std::string>{"Goto"});
}

} // namespace
} // namespace reckon
