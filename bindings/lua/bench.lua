-- Times a batch against C++ on the arena's replay: luajit bench.lua REPLAY_FILE RECKON_REPLAY

local replay = require("tests.replay")
local support = require("tests.support")

local rounds, passes = 3, 5
local file, program = arg[1], arg[2]
local game = replay.read(file)

local forms = {
    { name = "lua_tables", method = "think", label = "a table for each bot and target", of = replay.senses },
    { name = "lua_lists", method = "think_columns", label = "columns in lists", of = function(tick)
        return tick.columns
    end },
    { name = "lua", method = "think_columns", label = "columns in FFI arrays", of = replay.arrays },
}

local thinks = 0
for _, tick in ipairs(game.ticks) do
    thinks = thinks + #tick.bots
end

---Nanoseconds a think, from the least time that each tick took, as in C++.
---@param form table
---@return number
local function time(form)
    local given, least, runs = {}, {}, 0
    for _, tick in ipairs(game.ticks) do
        given[tick] = form.of(tick)
    end
    for _ = 1, passes do
        local batch = game.definition:batch()
        replay.play(game, function(tick, brains, answers)
            local start = os.clock()
            assert(batch[form.method](batch, tick.now, brains, given[tick], answers))
            for _, stop in batch:stopped() do
                runs = runs + stop.run
            end
            for _, decision in batch:started() do
                runs = runs + decision.run
            end
            least[tick] = math.min(least[tick] or math.huge, os.clock() - start)
        end)
        batch:close()
    end
    assert(runs > 0, "nothing started, so there is nothing to time")
    local total = 0
    for _, tick in ipairs(game.ticks) do
        total = total + least[tick]
    end
    return total * 1e9 / thinks
end

local cpp, lua = math.huge, {}
for _ = 1, rounds do
    local printed = support.run(program, "time", file, passes)
    cpp = math.min(cpp, (assert(tonumber(printed), printed)))
    for _, form in ipairs(forms) do
        lua[form] = math.min(lua[form] or math.huge, time(form))
    end
end

local figures = {}
print(("%-40s %6.0f ns a think"):format("C++, think_many", cpp))
for i, form in ipairs(forms) do
    print(("%-40s %6.0f ns a think"):format("Lua, " .. form.label, lua[form]))
    figures[i] = ("%s=%.2f"):format(form.name, lua[form] / cpp)
end
print(table.concat(figures, " "))
