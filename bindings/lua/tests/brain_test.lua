local support = require("tests.support")

local reckon, each, equal = support.reckon, support.each, support.equal
local fails, raises = support.fails, support.raises
local guard, soldier = assert(reckon.load("guard.toml")), assert(reckon.load("soldier.toml"))
local tests = {}

local function threatened(id)
    return { inputs = { health = 90 }, targets = { enemies = { { id = id, distance = 10 } } } }
end

local laser = { inputs = { health = 9, courage = 1 }, targets = { pickups = { { id = 4, kind = "laser" } } } }

function tests.a_decision_is_a_plain_table()
    local brain = soldier:brain(1, { data = "mine" })
    local thought = assert(brain:think(0, laser))
    equal(thought.started, { { brain = brain, row = 1, behavior = "fetch", type = "goto", target = 4, run = 1, step = 1,
        score = 1, params = {} } })
    equal({ thought.stopped, thought.active, thought.claims, brain.data }, { {}, thought.started, {}, "mine" })
end

function tests.finishing_a_step_starts_the_next()
    local brain = soldier:brain(1)
    local first = assert(brain:think(0, laser)).started[1]
    raises('"done" or "failed", not "ok"', function() brain:finish(first, "ok", 10) end)
    raises("bot 1's, not bot 2's", function() soldier:brain(2):finish(first, "done", 10) end)
    equal({ brain:finish(first, "done", 10), brain:finish(first, "done", 10) }, { true, false })
    local thought = assert(brain:think(100, laser))
    equal({ thought.stopped[1].reason, thought.started[1].type, thought.started[1].step }, { "done", "take", 2 })
    brain:finish(thought.started[1], "failed", 150)
    equal(each(assert(brain:think(200, laser)).stopped, "reason"), { "failed" })
    equal(each(brain:stop_all(300), "behavior"), { "idle" })
    equal(each(assert(brain:think(400, laser)).started, "behavior"), { "idle" })
    equal(each(brain:reset(500), "reason"), { "interrupted" })
    equal(each(assert(brain:think(600, laser)).started, "behavior"), { "fetch" })
end

function tests.a_refusal_gives_nil_and_its_cause()
    fails('"health"', guard:brain(1):think(0, {}))
    local senses = { inputs = { health = 9, ordered = 7 }, targets = { enemies = { { id = 7, distance = 1 } } } }
    fails('"visible"', soldier:brain(1, { kind = "sniper" }):think(0, senses))
end

function tests.mistakes_raise_errors_that_name_them()
    local brain = soldier:brain(1)
    for part, senses in pairs({
        ['"health"'] = { inputs = { helth = 1 } },
        ['"distance"'] = { targets = { enemies = { { id = 1, distanse = 1 } } } },
        ['unknown key "health" in the senses; the keys are inputs, targets, claims'] = { health = 1 },
        ['"health" must be a number or a boolean, not "9"'] = { inputs = { health = "9" } },
        ['"stance" must be one of "stand", "crouch", not 1'] = { inputs = { stance = 1 } },
        ['"reaction" must be a number of milliseconds, not true'] = { inputs = { reaction = true } },
        ['"ordered" must be false or an id'] = { inputs = { ordered = 1.5 } },
        ["derived"] = { inputs = { threats = 1 } },
        ['the group "enemies" must be a list'] = { targets = { enemies = { id = 1 } } },
        ['a target of group "enemies" must be a table'] = { targets = { enemies = { 7 } } },
        ['the id of a target of group "enemies" must be'] = { targets = { enemies = { { distance = 1 } } } },
        ["a claim's status"] = { claims = { { behavior = "idle", status = "open" } } },
    }) do
        raises(part, function() brain:think(0, senses) end)
        raises(part:match("must be.*") or part, function() soldier:batch():think(0, { brain }, { senses }) end)
    end
    raises("the time must be", function() brain:think(0 / 0, laser) end)
    raises("must be a brain, not 0", function() brain.think(0, laser) end)
    raises('"sniper"', function() soldier:brain(1, { kind = "snipper" }) end)
    raises("must be a squad", function() soldier:brain(1, { squad = brain }) end)
end

function tests.lazy_inputs_of_each_type_are_asked()
    local brain, asked = soldier:brain(5), {}
    local answers = { inputs = {}, targets = { enemies = {} } }
    function answers.inputs.alarm(asker)
        asked.alarm = asker
        return "red"
    end
    function answers.targets.enemies.hunts(asker, target, row)
        asked[target] = row
        return target == 8 and asker.id or nil
    end
    local enemies = { { id = 7, distance = 1 }, { id = 8, distance = 1 } }
    local senses = { inputs = { health = 9, courage = 1, ordered = false }, targets = { enemies = enemies } }
    local decision = assert(brain:think(0, senses, answers)).started[1]
    equal({ decision.behavior, decision.target, decision.params.weapon }, { "fire_gun", 8, "gun" })
    equal(asked, { alarm = brain, [7] = 1, [8] = 2 })

    for part, alarm in pairs({
        ['"alarm" must be one of "red", "green", not nil'] = function() end,
        ['the answer to the input "alarm" must be a function'] = "red",
        ["no alarm"] = function() error("no alarm") end,
    }) do
        raises(part, function() brain:think(100, senses, { inputs = { alarm = alarm }, targets = answers.targets }) end)
    end
    equal(each(brain:running(), "behavior"), { "fire_gun", "idle" })
end

function tests.an_answer_may_think_for_another_bot_and_may_yield()
    local brain, other = soldier:brain(1, { kind = "sniper" }), soldier:brain(2)
    local senses = { inputs = { health = 9, ordered = 7 }, targets = { enemies = { { id = 7, distance = 1 } } } }
    local resume = coroutine.wrap(function()
        return brain:think(0, senses, { targets = { enemies = { visible = coroutine.yield } } })
    end)
    equal({ resume() }, { brain, 7, 1 })
    equal(assert(other:think(0, laser)).started[1].behavior, "fetch")
    equal(resume(true).started[1].behavior, "fire_laser")
end

function tests.ids_are_exact_and_serve_as_keys()
    for _, digits in ipairs({ "0", "9007199254740991", "9007199254740992", "18446744073709551615" }) do
        local id = reckon.id(digits)
        local known = { [id] = true }
        collectgarbage()
        local decision = assert(guard:brain(id):think(0, threatened(id))).started[1]
        assert(known[decision.target] and known[decision.brain.id])
        equal(reckon.id_text(decision.target), digits)
    end
    equal({ reckon.id(7ULL), reckon.id(-1LL) }, { 7, 18446744073709551615ULL })
    for _, bad in ipairs({ 2 ^ 53, -1, 0.5, 0 / 0, true, "", "1e3", "18446744073709551616" }) do
        raises("must be", function() reckon.id(bad) end)
    end
end

function tests.points_are_targets_with_positions()
    local brain = soldier:brain(1)
    local points = brain:points("cover", 10, 20)
    for _, point in ipairs(points) do
        local x, y = reckon.position_of(point.id)
        point.exposure = math.abs(x - 11) + math.abs(y - 19)
    end
    equal({ #points, #brain:points("cover", 10, 20, 50, 50, -50, -50) }, { 25, 75 })
    local answers = { targets = { cover = { walk = function() return 1000 end } } }
    local senses = { inputs = { health = 1, courage = 1 }, targets = { cover = points } }
    local decision = assert(brain:think(0, senses, answers)).started[1]
    equal({ decision.position, decision.target }, { { x = 11, y = 19 }, reckon.position_id(11, 19) })
    raises("a center's y", function() brain:points("cover", 1, 2, 3) end)
    raises("positions", function() brain:points("enemies", 1, 2) end)
end

function tests.a_kind_gives_sets_and_traits()
    local brain = soldier:brain(1)
    local function described()
        return { brain:kind(), brain:is_enabled("ranged"), brain:trait("flee_at"), brain:trait("courage") }
    end
    equal(described(), { nil, false, 3 })
    brain:set_kind("sniper")
    equal(described(), { "sniper", true, 5, 1 })
    brain:set_enabled("ranged", false)
    equal({ brain:is_enabled("ranged"), brain:trait("stance"), brain:trait("ordered") }, { false, "stand" })
    raises("enabled must be true or false, not nil", function() brain:set_enabled("ranged") end)
end

function tests.each_change_to_one_bot_takes_effect_until_cleared()
    local definition = assert(reckon.parse([[
        format = 2
        max_active = 2
        priorities = { hands = { rank = 2 }, feet = { rank = 1 } }
        behavior = [{ name = "wave", priority = "hands" }, { name = "walk", priority = "feet", weight = 0.5 }]
    ]]))
    local brain = definition:brain(1)
    for _, change in ipairs({ { "set_weight_scale", "walk", 0 }, { "set_priority", "walk", "hands" },
        { "set_exclusion", "hands", "feet", true }, { "set_exclusive", "hands", true }, { "set_max_active", 1 } }) do
        brain[change[1]](brain, unpack(change, 2))
        equal({ change[1], each(assert(brain:think(0, {})).active, "behavior") }, { change[1], { "wave" } })
        brain:clear_changes()
        equal(each(assert(brain:think(0, {})).active, "behavior"), { "wave", "walk" })
    end
    raises("scale", function() brain:set_weight_scale("walk", -1) end)
end

function tests.a_delay_says_when_to_think_next()
    local brain = assert(reckon.parse('format = 2\n[[behavior]]\nname = "jump"\ndelay = "300ms"')):brain(1)
    equal(brain:next_ready(), nil)
    assert(brain:think(1000.9, {}))
    equal(brain:next_ready(), 1300)
end

function tests.a_saved_state_goes_on_in_another_brain()
    local brain, restored = guard:brain(42), guard:brain(1)
    assert(brain:think(0, threatened(7)))
    local state = brain:save(100)
    equal({ restored:load(state, 0, 5000) }, { true })
    equal({ restored.id, assert(restored:think(0, threatened(7))).started[1].target }, { 42, 7 })
    local loaded, dropped = soldier:brain(1):load(state, 0)
    equal(loaded, true)
    support.contains(dropped, "attack")
    fails("", restored:load(state:sub(1, -5), 0))
end

function tests.a_watched_brain_explains_and_saves_its_think()
    local brain = guard:brain(1)
    raises("watch", function() brain:explain() end)
    brain:watch()
    assert(brain:think(0, threatened(7)))
    support.contains(brain:explain(), "attack on 7: chosen")
    assert(brain:save_snapshot("think.snapshot"))
    support.contains(support.run(support.command, "why", "think.snapshot"), "Starts attack on 7")
    fails("no_folder", brain:save_snapshot("no_folder/think.snapshot"))
    brain:watch(false)
    raises("watch", function() brain:explain() end)
end

return tests
