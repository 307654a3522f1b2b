local ffi = require("ffi")
local support = require("tests.support")

local reckon, by_row, each = support.reckon, support.by_row, support.each
local equal, raises = support.equal, support.raises
local guard, soldier = assert(reckon.load("guard.toml")), assert(reckon.load("soldier.toml"))
local tests = {}

local function snipers()
    return { soldier:brain(1, { kind = "sniper" }), soldier:brain(2, { kind = "sniper" }) }
end

local function ordered(id)
    return { inputs = { health = 9, ordered = id }, targets = { enemies = { { id = id, distance = 1 } } } }
end

function tests.columns_give_each_bot_its_targets()
    local definition, now = guard, 0
    local brains = { definition:brain(1), definition:brain(2) }
    local batch = definition:batch()

    assert(batch:think_columns(now, brains, {
        inputs = { health = { 90, 80 } },
        targets = { enemies = { counts = { 2, 1 }, ids = { 7, 8, 7 }, inputs = { distance = { 30, 12, 5 } } } },
    }))
    equal(each(by_row(batch:started()), "target"), { 8, 7 })
    assert(batch:think_columns(now, {}, {}))
    equal(by_row(batch:active()), {})
end

function tests.rows_count_from_one_and_false_is_skipped()
    local batch, brains = guard:batch(), { guard:brain(1), false, guard:brain(3) }
    assert(batch:think(0, brains, { { inputs = { health = 100 } }, false, { inputs = { health = 5 } } }))
    local started = by_row(batch:started())
    equal({ each(started, "row"), each(started, "behavior"), each(started, "brain") },
        { { 1, 3 }, { "patrol", "flee" }, { brains[1], brains[3] } })
end

function tests.a_value_that_one_bot_lacks_is_its_trait_or_is_asked()
    local batch, brains, asked = soldier:batch(), snipers(), {}
    local senses = { ordered(7), ordered(0xFFFFFFFFFFFFFFFFULL) }
    senses[1].targets.enemies[1].visible = true
    senses[2].inputs.courage = 0
    local function visible(brain, target, row)
        asked[#asked + 1] = { brain, target, row }
        return true
    end
    assert(batch:think(0, brains, senses, { targets = { enemies = { visible = visible } } }))
    equal(asked, { { brains[2], 0xFFFFFFFFFFFFFFFFULL, 2 } })
    equal(each(by_row(batch:started()), "behavior"), { "fire_laser", "idle", "fire_laser", "idle" })
end

function tests.nothing_is_left_from_the_last_think()
    local batch, brains = guard:batch(), { guard:brain(1), guard:brain(2) }
    local near = { inputs = { health = 90 }, targets = { enemies = { { id = 7, distance = 1 } } } }
    assert(batch:think(0, brains, { near, near }))
    raises("unknown", function() batch:think(0, brains, { near, { inputs = { helth = 1 } } }) end)
    equal(batch:think(100, brains, { { inputs = near.inputs }, { targets = near.targets } }), false)
    equal({ each(by_row(batch:stopped()), "reason"), each(by_row(batch:refusals()), "row") },
        { { "target_lost" }, { 2 } })
end

function tests.a_refused_bot_is_listed_and_the_others_think()
    local batch, brains = guard:batch(), { guard:brain(1), guard:brain(2) }
    local all_thought, message = batch:think(0, brains, { { inputs = { health = 100 } }, {} })
    equal(all_thought, false)
    support.contains(message, '"health"')
    equal(by_row(batch:refusals()),
        { { brain = brains[2], row = 2, cause = "unset_input", input = "health", message = message } })
    equal(each(by_row(batch:started()), "row"), { 1 })
end

function tests.an_error_in_an_answer_loses_no_other_event()
    local batch, brains, fault = soldier:batch(), snipers(), {}
    local function visible(brain)
        return brain.id == 2 or error(fault)
    end
    local answers = { targets = { enemies = { visible = visible } } }
    local _, raised = pcall(batch.think, batch, 0, brains, { ordered(7), ordered(7) }, answers)
    assert(raised == fault)
    equal(each(by_row(batch:refusals()), "cause"), { "unanswered" })
    equal(each(by_row(batch:started()), "row"), { 2, 2 })
    equal(brains[1]:running(), {})
end

function tests.an_answer_cannot_free_its_questions()
    local batch = soldier:batch()
    for _, misuse in ipairs({ function() batch:close() end, function() batch:think(0, {}, {}) end }) do
        raises("an answer cannot use the batch", function()
            batch:think(0, snipers(), { ordered(7), ordered(7) }, { targets = { enemies = { visible = misuse } } })
        end)
    end
end

function tests.a_loop_cannot_outlive_its_events()
    local senses = { inputs = { health = 100 } }
    for part, misuse in pairs({ ["has thought again"] = "think", ["the batch is closed"] = "close" }) do
        local batch = guard:batch()
        assert(batch:think(0, { guard:brain(1), guard:brain(2) }, { senses, senses }))
        raises(part, function()
            for _ in batch:started() do
                batch[misuse](batch, 0, {}, {})
            end
        end)
    end
end

function tests.a_number_that_equals_would_mistake_is_an_error()
    local definition = assert(reckon.parse([[
        format = 2
        inputs = { item = { lazy = true } }
        behavior = [{ name = "use", considerations = [{ input = "item", equals = 16777216 }] }]
    ]]))
    local batch, brain = definition:batch(), definition:brain(1)
    local part, senses = "a 32-bit float holds exactly", { inputs = { item = 16777217 } }
    raises(part, function() brain:think(0, senses) end)
    raises(part, function() batch:think(0, { brain }, { senses }) end)
    raises(part, function() brain:think(0, {}, { inputs = { item = function() return 16777217 end } }) end)
    assert(batch:think_columns(0, { brain }, { inputs = { item = { 16777216 } } }))
    equal(each(brain:running(), "behavior"), { "use" })
end

function tests.mistakes_raise_errors_with_rows_from_one()
    local batch, brains = guard:batch(), { guard:brain(1), guard:brain(2) }
    local function enemies(columns)
        return { targets = { enemies = columns } }
    end
    for part, columns in pairs({
        ['"health" in row 2 must be'] = { inputs = { health = { 1, "2" } } },
        ["length of 1"] = { inputs = { health = ffi.new("float[?]", 1) } },
        ["must be a list or an array of float, not cdata<double"] = { inputs = { health = ffi.new("double[?]", 2) } },
        ['"health" must be a number or a boolean, not "5"'] = { inputs = { health = "5" } },
        ["has 1 counts, but there are 2 bots"] = enemies({ counts = { 0 }, ids = {} }),
        ["a count of targets must be"] = enemies({ counts = { -1, 1 }, ids = {} }),
        ["add up to 3, but it has 2 ids"] = enemies({ counts = { 2, 1 }, ids = { 7, 8 } }),
        ['unknown key "distance"'] = enemies({ counts = { 0, 0 }, ids = {}, distance = {} }),
        ["for target 8 must be"] = enemies({ counts = { 0, 1 }, ids = { 8 }, inputs = { distance = { "far" } } }),
        ["claim 1 is out of order, or has no row from 1 to 2"] = { claims = { { row = 0 } } },
    }) do
        raises(part, function() batch:think_columns(0, brains, columns) end)
    end
    raises("row 2 is also in row 1", function() batch:think_columns(0, { brains[1], brains[1] }, {}) end)
    raises("row 1 is of another definition", function() batch:think_columns(0, snipers(), {}) end)
    raises("the brains must be a list", function() batch:think_columns(0, brains[1], {}) end)
    raises("the senses of row 2 must be a table, not nil", function() batch:think(0, brains, { {} }) end)
    equal({ brains[1]:running(), by_row(batch:started()) }, { {}, {} })
end

function tests.a_list_must_have_the_right_length()
    local batch, brains = guard:batch(), { guard:brain(1), guard:brain(2), guard:brain(3) }
    local function enemies(counts, ids, distance)
        return { targets = { enemies = { counts = counts, ids = ids, inputs = { distance = distance } } } }
    end
    for part, columns in pairs({
        ['"health" has 1 values, but there are 3 bots; if it ends in nil'] = { inputs = { health = { true } } },
        ['"health" has 0 values, but there are 3 bots'] = { inputs = { health = {} } },
        ['"health" has 5 values, but there are 3 bots'] = { inputs = { health = { 1, 2, 3, [5] = 5 } } },
        ['"health" has 4 values, but there are 3 bots'] = { inputs = { health = { 1, 2, 3, 4, n = 3 } } },
        ['"enemies" has 4 counts, but there are 3 bots'] = enemies({ 0, 0, 0, 0 }, {}),
        ['"enemies" add up to 2, but it has 3 ids'] = enemies({ 1, 1, 0 }, { 7, 8, 9 }),
        ['"enemies" has 3 values, but there are 2 targets'] = enemies({ 1, 1, 0 }, { 7, 8 }, { 1, 2, 3 }),
    }) do
        raises(part, function() batch:think_columns(0, brains, columns) end)
    end
    raises('"ordered" has 1 values, but there are 2 bots', function()
        soldier:batch():think_columns(0, snipers(), { inputs = { ordered = { false } } })
    end)
    raises("senses has 4 rows, but there are 3 bots", function() batch:think(0, brains, { {}, {}, {}, {} }) end)
end

function tests.nil_in_a_column_leaves_one_value_out()
    local batch, brains = guard:batch(), { guard:brain(1), guard:brain(2) }
    for row, health in ipairs({ { nil, 90 }, { 90, nil, n = 2 } }) do
        equal(batch:think_columns(0, brains, { inputs = { health = health } }), false)
        equal(each(by_row(batch:refusals()), "row"), { row })
    end
end

function tests.a_batch_may_shrink()
    local batch, brains = guard:batch(), { guard:brain(1), guard:brain(2) }
    local near = { inputs = { health = 90 }, targets = { enemies = { { id = 7, distance = 1 } } } }
    assert(batch:think(0, brains, { near, near }))
    assert(batch:think(100, { brains[1] }, { near }))
    equal(each(by_row(batch:active()), "target"), { 7 })
end

function tests.a_misspelled_answer_is_an_error()
    local batch, brain, senses = soldier:batch(), soldier:brain(1), { inputs = { health = 9, courage = 1 } }
    local function yes() return true end
    for part, answers in pairs({
        ['"alram"'] = { inputs = { alram = yes } },
        ['"enemys"'] = { targets = { enemys = { visible = yes } } },
        ['"visable"'] = { targets = { enemies = { visable = yes } } },
        ["a group's answers must be a table, not a function"] = { targets = { enemies = yes } },
    }) do
        raises(part, function() brain:think(0, senses, answers) end)
        raises(part, function() batch:think(0, { brain }, { senses }, answers) end)
        raises(part, function() batch:think_columns(0, { brain }, {}, answers) end)
    end
    equal(brain:running(), {})
end

function tests.what_is_not_a_brain_is_named_by_its_row()
    local batch, brain = guard:batch(), guard:brain(1)
    for part, brains in pairs({
        ["row 1 of the brains must be a brain or false, not nil"] = { [2] = brain },
        ["row 2 of the brains must be a brain or false, not nil"] = { brain, nil, false },
        ["row 3 of the brains must be a brain or false, not nil"] = { brain, false, [9] = false },
        ["row 2 of the brains must be a brain or false, not 7"] = { brain, 7 },
    }) do
        raises(part, function() batch:think_columns(0, brains, {}) end)
    end
end

function tests.an_array_may_have_a_fixed_length_and_room_to_spare()
    local batch, brains = guard:batch(), { guard:brain(1), guard:brain(2) }
    local health, ids = ffi.new("float[3]", 90, 5, 0), ffi.new("uint64_t[2]", 7, 8)
    local enemies = { counts = { 1, 0 }, ids = ids, inputs = { distance = ffi.new("float[?]", 9, 1) } }
    assert(batch:think_columns(0, brains, { inputs = { health = health }, targets = { enemies = enemies } }))
    local started = by_row(batch:started())
    equal({ each(started, "behavior"), started[1].target }, { { "attack", "flee" }, 7 })

    local struct = ffi.new("struct { float health[2]; }") --[[@as any]]
    for _, wrong in ipairs({ ids, ffi.cast("float*", health), ffi.new("float[2][2]"), struct.health }) do
        raises("an array of float", function() batch:think_columns(0, brains, { inputs = { health = wrong } }) end)
    end
    raises("length of 1", function() batch:think_columns(0, brains, { inputs = { health = ffi.new("float[1]") } }) end)
end

function tests.one_value_serves_a_whole_column()
    local large = 0xFFFFFFFFFFFFFFFFULL
    for order, targets in pairs({ [large] = { large, large }, [7] = { 7, 7 }, [false] = {} }) do
        local batch, id = soldier:batch(), order or 7
        local seen = { distance = 1, visible = true, hunts = false }
        assert(batch:think_columns(0, snipers(), {
            inputs = { health = 9, ordered = order, alarm = "green" },
            targets = { enemies = { counts = { 1, 1 }, ids = { id, id }, inputs = seen } },
        }))
        local fired_at = {}
        for _, decision in ipairs(by_row(batch:started())) do
            fired_at[#fired_at + 1] = decision.target
        end
        equal(fired_at, targets)
    end
end

function tests.a_think_that_has_yielded_can_be_given_up()
    local batch, brains, senses = soldier:batch(), snipers(), { ordered(7), ordered(7) }
    senses[2].targets.enemies[1].visible = true
    local waiting = coroutine.create(function()
        batch:think(0, brains, senses, { targets = { enemies = { visible = coroutine.yield } } })
    end)
    assert(coroutine.resume(waiting))
    raises("call give_up()", function() batch:think(100, brains, senses) end)
    batch:give_up()
    batch:give_up()
    equal({ each(by_row(batch:refusals()), "row"), each(by_row(batch:started()), "row") }, { { 1 }, { 2, 2 } })

    assert(batch:think(100, brains, senses, { targets = { enemies = { visible = function() return true end } } }))
    support.contains(select(2, coroutine.resume(waiting, false)), "has given up this think")
    equal(each(by_row(batch:started()), "row"), { 1, 1 })
end

return tests
