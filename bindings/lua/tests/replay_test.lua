-- Each way to think must get the decisions and score bits that C++ got in the arena.

local replay = require("tests.replay")
local support = require("tests.support")

local game = replay.read("arena.replay")
local keywords = { "stopped", "started", "active" }
local tests = {}

---@param think fun(tick: table, brains: reckon.Brain[], answers: reckon.Answers): table<string, table[]>
local function check_replay(think)
    local compared = 0
    replay.play(game, function(tick, brains, answers)
        local events, lines = think(tick, brains, answers), {}
        for _, keyword in ipairs(keywords) do
            for _, event in ipairs(events[keyword]) do
                lines[#lines + 1] = table.concat({ keyword, event.row - 1, event.behavior, event.target or "-",
                    event.run, event.reason or replay.bits(event.score) }, " ")
                assert(event.brain == brains[event.row])
            end
        end
        support.equal({ tick.now, lines }, { tick.now, tick.events })
        compared = compared + #lines
    end)
    assert(compared > 5000)
end

---@param method string
---@param given fun(tick: table): table
local function check_batch(method, given)
    local batch = game.definition:batch()
    check_replay(function(tick, brains, answers)
        assert(batch[method](batch, tick.now, brains, given(tick), answers))
        local events = {}
        for _, keyword in ipairs(keywords) do
            events[keyword] = support.by_row(batch[keyword](batch))
        end
        return events
    end)
end

function tests.columns_in_lists()
    check_batch("think_columns", function(tick)
        return tick.columns
    end)
end

function tests.columns_in_arrays()
    check_batch("think_columns", replay.arrays)
end

function tests.a_batch_of_senses()
    check_batch("think", replay.senses)
end

function tests.single_thinks()
    check_replay(function(tick, brains)
        local events, first = { stopped = {}, started = {}, active = {} }, 0
        local answers = { targets = { enemies = {} } }
        function answers.targets.enemies.visible(_, _, target_row)
            return tick.visible[first + target_row]
        end
        for row, senses in ipairs(replay.senses(tick)) do
            local thought = assert(brains[row]:think(tick.now, senses, answers))
            first = first + #senses.targets.enemies
            for _, keyword in ipairs(keywords) do
                for _, event in ipairs(thought[keyword]) do
                    event.row = row
                    table.insert(events[keyword], event)
                end
            end
        end
        return events
    end)
end

return tests
