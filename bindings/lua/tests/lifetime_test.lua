local ffi = require("ffi")
local support = require("tests.support")

local reckon, equal, raises = support.reckon, support.equal, support.raises
local tests = {}

local function collect()
    collectgarbage()
    collectgarbage()
end

local function is_alive(handle)
    local C = require("reckon.library").C
    return C.reckon_brain_clear_changes(handle) == C.RECKON_OK
end

function tests.every_method_of_a_closed_object_raises_an_error()
    for _, noun in ipairs({ "brain", "batch", "squad", "definition" }) do
        for _, closes_definition in ipairs({ false, true }) do
            local definition = assert(reckon.load("guard.toml"))
            local object = noun == "definition" and definition or definition[noun](definition, 1)
            local closed = closes_definition and definition or object
            closed:close()
            closed:close()
            for name, method in pairs(getmetatable(object)) do
                if name:find("^%a") and name ~= "close" then
                    raises("is closed", function() method(object, 1, 1, 1, 1) end)
                end
            end
            object:close()
        end
    end
end

function tests.the_collector_frees_a_brain_that_is_dropped()
    local definition = assert(reckon.load("guard.toml"))
    local kept = definition:brain(1)
    local dropped = definition:brain(2)._handle
    collect()
    equal({ is_alive(kept._handle), is_alive(dropped) }, { true, false })
end

function tests.a_brain_keeps_its_definition_and_its_squad()
    local function ordered_brain()
        local definition = assert(reckon.load("guard.toml"))
        local squad = definition:squad()
        squad:order("health", 5, math.huge)
        return definition:brain(1, { squad = squad })
    end
    local brain = ordered_brain()
    collect()
    equal(assert(brain:think(0, { inputs = { health = 100 } })).started[1].behavior, "flee")
end

function tests.a_think_keeps_what_an_answer_lets_go()
    local definition = assert(reckon.load("soldier.toml"))
    local batch, brains = definition:batch(), { definition:brain(1, { kind = "sniper" }) }
    local columns = {
        inputs = { health = { 9 }, ordered = ffi.new("uint64_t[?]", 1, 7) },
        targets = { enemies = { counts = { 1 }, ids = ffi.new("uint64_t[?]", 1, 7), inputs = { distance = { 1 } } } },
    }
    local watched = setmetatable({ brains[1], columns.inputs.ordered, columns.targets.enemies.ids }, { __mode = "v" })
    local function visible()
        brains[1], columns.inputs.ordered, columns.targets.enemies.ids = nil, nil, nil
        collect()
        return watched[1] ~= nil and watched[2] ~= nil and watched[3] ~= nil
    end
    assert(batch:think_columns(0, brains, columns, { targets = { enemies = { visible = visible } } }))
    equal(support.by_row(batch:started())[1].behavior, "fire_laser")
end

function tests.thinks_survive_a_collector_that_never_pauses()
    local definition = assert(reckon.load("guard.toml"))
    local pause = collectgarbage("setpause", 0)
    local sum = 0
    for id = 1, 300 do
        local senses = { inputs = { health = 90 }, targets = { enemies = { { id = id, distance = 1 } } } }
        sum = sum + assert(definition:brain(id):think(0, senses)).started[1].target
        local batch = definition:batch()
        assert(batch:think(0, { definition:brain(id) }, { senses }))
        for _, decision in batch:started() do
            sum = sum + decision.target
        end
    end
    collectgarbage("setpause", pause)
    equal(sum, 300 * 301)
end

function tests.large_ids_are_not_kept()
    local function used_after(first)
        for x = first, first + 20000 do
            reckon.position_id(x, -1)
            reckon.id(0xF000000000000000ULL + x)
        end
        collect()
        return collectgarbage("count")
    end
    local before = used_after(0)
    for round = 1, 10 do
        assert(used_after(round * 100000) < before + 4000)
    end
end

function tests.a_recording_is_finished_when_the_program_ends()
    support.run("luajit", "-e", [[
        local definition = assert(require("reckon").load("guard.toml"))
        assert(definition:record("left.recording"))
        assert(definition:brain(1):think(0, { inputs = { health = 100 } }))
    ]])
    support.contains(support.run(support.command, "why", "left.recording"), "Starts patrol")
end

return tests
