local support = require("tests.support")

local reckon, equal, fails, raises = support.reckon, support.equal, support.fails, support.raises
local tests = {}

function tests.a_bad_file_gives_nil_and_its_place()
    fails("missing.toml", reckon.load("missing.toml"))
    fails("typo.toml:4:1", reckon.parse('format = 2\n[[behavior]]\nname = "a"\nwieght = 1\n', "typo.toml"))
    raises("the file must be a string, not nil", function() reckon.load() end)
    raises("must not have a zero byte", function() reckon.load("guard.toml\0x") end)
end

function tests.it_lists_names_and_inputs()
    local definition = assert(reckon.load("soldier.toml"))
    equal(definition:names("behavior"), { "fire_laser", "fire_gun", "fetch", "hide", "idle" })
    equal(definition:names("kind"), { "sniper" })
    equal(definition:inputs("pickups"), { { name = "kind", group = "pickups", type = "named", lazy = false,
        values = { "health", "armor", "laser" }, derived = false, has_default = false } })
    equal(support.each(definition:inputs(), "type"),
        { "number", "number", "number", "duration", "id", "named", "named", "number" })
    raises("the sort must be", function() definition:names("types") end)
    raises('"enemies"', function() definition:inputs("enemis") end)
end

function tests.params_have_their_lua_types()
    local definition = assert(reckon.load("soldier.toml"))
    equal(definition:params("fire_laser"), { weapon = "laser", burst = 3, spread = 0.5, pause = 1500, loud = true })
    equal(definition:params("idle"), {})
    equal(definition:param_text("fire_laser", "pause"), "1.5s")
end

function tests.a_param_keeps_its_text_and_its_digits()
    local definition = assert(reckon.parse([[
        format = 2
        behavior = [
          { name = "a", params = { say = "5m", item = 9007199254740993, debt = -9007199254740993, loud = false } },
          { name = "b", params = { say = "hello" } },
        ]
    ]]))
    equal(definition:params("a"), { say = "5m", item = 9007199254740993ULL, debt = -9007199254740993LL, loud = false })
end

function tests.a_reload_reaches_brains_and_names_the_removed_behavior()
    local definition = assert(reckon.load("guard.toml"))
    local brain, senses = definition:brain(1), { inputs = { health = 100 } }
    assert(brain:think(0, senses))
    fails("guard.toml", definition:reload_text("format = ", "guard.toml"))
    equal(definition:revision(), 1)
    assert(definition:reload_text(support.edited("guard.toml", '"patrol"', '"stroll"\nparams = { pace = 2 }')))
    equal(definition:revision(), 2)
    local thought = assert(brain:think(100, senses))
    equal({ thought.stopped[1].behavior, thought.started[1].behavior }, { "patrol", "stroll" })
    equal(thought.started[1].params, { pace = 2 })
    assert(definition:reload("guard.toml"))
    equal(definition:names("behavior"), { "attack", "flee", "patrol" })
end

function tests.what_a_reload_removed_may_still_be_given()
    local definition = assert(reckon.load("guard.toml"))
    assert(definition:reload_text('format = 2\n[[behavior]]\nname = "patrol"'))
    local brain = definition:brain(1)
    local senses = { inputs = { health = 1 }, targets = { enemies = { { id = 7, distance = 1 } } } }
    equal(assert(brain:think(0, senses)).started[1].behavior, "patrol")
    equal(definition:batch():think(100, { brain }, { senses }), true)
end

function tests.a_recording_has_thinks_labels_positions_and_marks()
    local definition = assert(reckon.load("guard.toml"))
    local brain = definition:brain(1)
    fails("no_folder", definition:record("no_folder/match.recording"))

    assert(definition:record("match.recording"))
    definition:label(0, brain.id, "Sentry", "guards")
    definition:locate(0, brain.id, 12.5, 40)
    definition:mark(0, "alarm", brain.id, "the bell rang")
    definition:label(0, 7, "Thief")
    assert(brain:think(0, { inputs = { health = 90 }, targets = { enemies = { { id = 7, distance = 3 } } } }))
    definition:forget(100, 7)
    definition:mark(100, "dawn")
    assert(definition:stop_recording())

    local why = support.run(support.command, "why", "match.recording", "--bot", "Sentry")
    support.contains(why, "attack on Thief")
    local shown = support.run(support.command, "show", "match.recording", "--bot", "Sentry")
    support.contains(shown, "the bell rang")
    support.contains(shown, "dawn")
end

function tests.a_recording_that_does_not_watch_asks_only_what_is_needed()
    local definition = assert(reckon.parse('format = 2\ninputs.alarm = { lazy = true }\n[[behavior]]\nname = "rest"'))
    local brain, asked, answers = definition:brain(1), 0, { inputs = {} }
    function answers.inputs.alarm()
        asked = asked + 1
        return 1
    end
    raises("not being recorded", function() definition:watch_recorded(false) end)
    assert(definition:record("idle.recording"))
    assert(brain:think(0, {}, answers))
    equal(asked, 1)
    definition:watch_recorded(false)
    assert(brain:think(100, {}, answers))
    equal(asked, 1)
    assert(definition:stop_recording())
end

function tests.a_client_of_the_link_pushes_a_definition()
    local definition = assert(reckon.load("guard.toml"))
    local token = "a-token-for-this-test-only"
    local port = assert(definition:open_link({ allow_edits = true, token = token }))
    local brain = definition:brain(1)
    fails(tostring(port), assert(reckon.load("guard.toml")):open_link({ port = port, token = token }))
    raises('unknown key "prot"', function() definition:open_link({ prot = 1 }) end)

    local file = assert(io.open("pushed.toml", "w"))
    file:write(support.edited("guard.toml", '"patrol"', '"stroll"'))
    file:close()
    local push = support.command_line("env", "RECKON_TOKEN=" .. token, support.command, "attach", port, "--push",
        "pushed.toml")
    os.execute("(" .. push .. " >attach.partial 2>&1; mv attach.partial attach.txt) &")
    local reloads = 0
    repeat
        reloads = reloads + (definition:update_link(0) and 1 or 0)
        os.execute("sleep 0.02")
    until os.rename("attach.txt", "attached.txt")
    assert(reloads == 1, support.read("attached.txt"))
    equal(assert(brain:think(0, { inputs = { health = 100 } })).started[1].behavior, "stroll")
    definition:close_link()
    equal(definition:update_link(0), false)
end

return tests
