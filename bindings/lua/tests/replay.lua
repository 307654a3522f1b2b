-- Reads and plays the file that `reckon-replay` writes. tests/replay/replay.hpp describes it.

local ffi = require("ffi")
local reckon = require("reckon")

local replay = {}

---@type any
local cell = ffi.new("union { float value; uint32_t bits; }")

---@param value number
---@return integer
function replay.bits(value)
    cell.value = value
    return cell.bits
end

---@param words string[]
---@param first integer
---@return number[]
local function numbers(words, first)
    local list = {}
    for i = first, #words do
        list[i - first + 1] = tonumber(words[i])
    end
    return list
end

---@param words string[]
---@param first integer
---@return number[]
local function floats(words, first)
    local list = numbers(words, first)
    for i, bits in ipairs(list) do
        cell.bits = bits
        list[i] = cell.value
    end
    return list
end

---@param list table
---@param value any
local function append(list, value)
    list[#list + 1] = value
end

---@type table<string, fun(tick: table, words: string[])>
local readers = {}

function readers.rows(tick, words)
    tick.bots = numbers(words, 2)
end

function readers.finish(tick, words)
    append(tick.reports, { row = words[2] + 1, run = tonumber(words[5]), outcome = words[6], now = tonumber(words[7]) })
end

function readers.input(tick, words)
    tick.columns.inputs[words[2]] = floats(words, 3)
end

function readers.offsets(tick, words)
    local counts = {}
    for i = 4, #words do
        append(counts, words[i] - words[i - 1])
    end
    tick.columns.targets[words[2]] = { counts = counts, inputs = {} }
end

function readers.ids(tick, words)
    tick.columns.targets[words[2]].ids = numbers(words, 3)
end

function readers.column(tick, words)
    tick.columns.targets[words[2]].inputs[words[3]] = floats(words, 4)
end

function readers.answers(tick, words)
    assert(words[2] == "enemies" and words[3] == "visible", "the arena has a new lazy input")
    tick.visible = floats(words, 4)
end

function readers.claim(tick, words)
    append(tick.columns.claims,
        { row = words[2] + 1, behavior = words[3], target = tonumber(words[4]), status = words[5] })
end

function readers.stopped(tick, words)
    append(tick.events, table.concat(words, " "))
end
readers.started, readers.active = readers.stopped, readers.stopped

---@param file string
---@return { definition: reckon.Definition, bots: string[][], ticks: table[] }
function replay.read(file)
    local toml, bots, ticks = {}, {}, {}
    for line in io.lines(file) do
        local words = {}
        for word in line:gmatch("%S+") do
            append(words, word)
        end
        if words[1] == "toml" then
            append(toml, line:sub(#"toml " + 1))
        elseif words[1] == "bot" then
            append(bots, words)
        elseif words[1] == "tick" then
            local columns = { inputs = {}, targets = {}, claims = {} }
            append(ticks, { now = tonumber(words[2]), columns = columns, reports = {}, events = {} })
        else
            readers[words[1]](ticks[#ticks], words)
        end
    end
    return { definition = assert(reckon.parse(table.concat(toml, "\n"))), bots = bots, ticks = ticks }
end

---The tick's columns, as arrays that are read in place.
---@param tick table
---@return reckon.Columns
function replay.arrays(tick)
    local function as_arrays(inputs)
        local arrays = {}
        for name, list in pairs(inputs) do
            arrays[name] = ffi.new("float[?]", #list, list)
        end
        return arrays
    end
    local targets = {}
    for name, group in pairs(tick.columns.targets) do
        local ids = ffi.new("uint64_t[?]", #group.ids, group.ids)
        targets[name] = { counts = group.counts, ids = ids, inputs = as_arrays(group.inputs) }
    end
    return { inputs = as_arrays(tick.columns.inputs), targets = targets, claims = tick.columns.claims }
end

---The tick's columns, as the senses of each bot.
---@param tick table
---@return reckon.Senses[]
function replay.senses(tick)
    local function row_of(inputs, row)
        local values = {}
        for name, list in pairs(inputs) do
            values[name] = list[row]
        end
        return values
    end
    local list = {}
    for row = 1, #tick.bots do
        list[row] = { inputs = row_of(tick.columns.inputs, row), targets = {}, claims = {} }
    end
    for name, group in pairs(tick.columns.targets) do
        local target_row = 0
        for row, count in ipairs(group.counts) do
            local targets = {}
            for i = 1, count do
                target_row = target_row + 1
                targets[i] = row_of(group.inputs, target_row)
                targets[i].id = group.ids[target_row]
            end
            list[row].targets[name] = targets
        end
    end
    for _, claim in ipairs(tick.columns.claims) do
        append(list[claim.row].claims, claim)
    end
    return list
end

jit.off(replay.arrays, true) -- See reckon/tables.lua.
jit.off(replay.senses, true)

---Makes new brains, and for each tick reports its ends and calls `think`.
---@param game { definition: reckon.Definition, bots: string[][], ticks: table[] }
---@param think fun(tick: table, brains: reckon.Brain[], answers: reckon.Answers)
function replay.play(game, think)
    local brains, visible = {}, {}
    for id, words in ipairs(game.bots) do
        brains[id] = game.definition:brain(id, { seed = reckon.id(words[3]) })
        for i = 4, #words do
            brains[id]:set_enabled(words[i], true)
        end
    end
    local answers = { targets = { enemies = {} } }
    function answers.targets.enemies.visible(_, _, target_row)
        return visible[target_row]
    end
    for _, tick in ipairs(game.ticks) do
        local rows = {}
        for row, id in ipairs(tick.bots) do
            rows[row] = brains[id]
        end
        for _, report in ipairs(tick.reports) do
            assert(rows[report.row]:finish(report, report.outcome, report.now))
        end
        visible = tick.visible
        think(tick, rows, answers)
    end
    for _, brain in ipairs(brains) do
        brain:close()
    end
end

return replay
