-- Uses the generated modules as a game would. The type checker must find nothing here.

local awkward = require("awkward")
local reckon = require("reckon")
local soldier = require("soldier")
local support = require("tests.support")

local tests = {}

---@type soldier.Answers
local answers = {
    inputs = { alarm = function() return "green" end },
    targets = {
        enemies = {
            visible = function(_, target) return target == 7 end,
            hunts = function(brain) return brain.id end,
        },
        cover = { walk = function() return 1000 end },
    },
}

function tests.a_typed_bot_thinks_and_acts()
    local definition = assert(soldier.bind(assert(reckon.load("soldier.toml"))))
    local brain = definition:brain(1, { kind = "sniper" })
    local batch, brains, now = definition:batch(), { brain }, 0

    ---@type soldier.Senses
    local senses = {
        inputs = { health = 2, ordered = 7, stance = "crouch" },
        targets = { enemies = { { id = 7, distance = 40 } }, cover = brain:points("cover", 10, 20) },
    }
    for _, point in ipairs(senses.targets.cover) do
        point.exposure = reckon.position_of(point.id) == 12 and 0 or 9
    end

    local done = {}
    ---@type soldier.Actions
    local actions = {
        fire = function(fire) done.fire = { fire.target, fire.params.weapon:upper(), fire.params.pause + 1 } end,
        ["goto"] = function(walk) done.x = walk.position and walk.position.x end,
        duck = function(duck) done.y = duck.position.y end,
        take = function() end,
        idle = function() end,
    }

    assert(batch:think(now, brains, { senses }, answers))
    for _, decision in batch:started() do
        soldier.dispatch(actions, decision)
    end
    support.equal(done, { fire = { 7, "LASER", 1501 }, x = 12 })
    assert(batch:think_columns(100, brains, { inputs = { health = { 9 }, stance = { "stand" } } }, answers))
    support.equal(support.each(brain:running(), "type"), { "idle" })
end

function tests.a_bound_definition_refuses_what_the_code_cannot_serve()
    support.fails("health", awkward.bind(assert(reckon.load("guard.toml"))))
    local definition = assert(soldier.bind(assert(reckon.load("soldier.toml"))))
    support.fails("dance", definition:reload_text(support.edited("soldier.toml", 'name = "idle"', 'name = "dance"')))
end

function tests.named_values_follow_a_reload_that_reorders_them()
    local definition = assert(soldier.bind(assert(reckon.load("soldier.toml"))))
    assert(definition:reload_text(support.edited("soldier.toml", '"health", "armor", "laser"',
        '"laser", "health", "armor"')))
    ---@type soldier.pickups.Target[]
    local pickups = { { id = 4, kind = "armor" }, { id = 5, kind = "laser" } }
    local senses = { inputs = { health = 9, courage = 1 }, targets = { pickups = pickups } }
    support.equal(assert(definition:brain(1):think(0, senses, answers)).started[1].target, 5)
end

function tests.names_that_are_not_code_stay_text()
    local definition = assert(awkward.bind(assert(reckon.load("awkward.toml"))))
    local brain = definition:brain(1, { kind = "private" })
    brain:set_enabled("1st", true)
    local inputs = { class = 1, near = 2, ["здоровье"] = 3, ['say "hi"\\??/\n'] = 4, ["a\0b"] = 5, mode = "\0" }
    local function yes() return true end
    local thought = assert(brain:think(0, { inputs = inputs }, {
        inputs = { far_visible = yes },
        targets = { far = { visible = yes } },
    }))
    support.equal(thought.started[1].params, { target = "*/", decision = 1, delete = true })
end

function tests.a_type_without_an_action_is_an_error()
    local decision = assert(assert(reckon.load("guard.toml")):brain(1):think(0, { inputs = { health = 99 } })).active[1]
    support.raises('no action for the type "patrol"', function() soldier.dispatch({} --[[@as any]], decision) end)
end

function tests.the_namespace_must_be_a_name()
    for _, name in ipairs({ "a b", "reckon" }) do
        local printed = support.run(support.command, "bindings", "guard.toml", "--language", "lua", "--namespace", name)
        support.contains(printed, "cannot be the namespace")
    end
end

return tests
