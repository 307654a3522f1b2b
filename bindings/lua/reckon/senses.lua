-- One bot's think, from a table of its senses.

local arguments = require("reckon.arguments")
local events = require("reckon.events")
local ids = require("reckon.ids")
local jit = require("jit")
local library = require("reckon.library")
local Names = require("reckon.names")
local tables = require("reckon.tables")

local C, check = library.C, library.check

---A target's id, and its inputs by name.
---@class reckon.Target
---@field id reckon.Id
---@field [string] reckon.Value

---All that a bot knows at one think, in the shape of a scenario's line.
---@class reckon.Senses
---@field inputs? table<string, reckon.Value>
---@field targets? table<string, reckon.Target[]>
---@field claims? reckon.Claim[] Only for a host that grants claims itself.

---Cancel what stopped, and then begin what started.
---@class reckon.Thought
---@field stopped reckon.Stop[]
---@field started reckon.Decision[]
---@field active reckon.Decision[]
---@field claims reckon.ClaimRequest[]

---@class reckon.CSenses: reckon.Object
---@field events any
---@field keys (reckon.KnownInput|integer)[] Each is an input to set, or a group to add a target to.
---@field values any[] Beside the keys: the input's value, or the target's id.

local senses = {}

local none = {}
local check_keys = arguments.fields("inputs", "targets", "claims")

---The three parts of a bot's senses or of a batch's columns. One that is left out is empty.
---@param given any
---@param what string
---@return table inputs
---@return table targets
---@return table claims
function senses.parts(given, what)
    check_keys(given, what)
    return arguments.table(given.inputs or none, "`inputs`"), arguments.table(given.targets or none, "`targets`"),
        arguments.table(given.claims or none, "`claims`")
end

---The length of a group's list of targets.
---@param targets any
---@param group string
---@return integer
function senses.target_count(targets, group)
    if not tables.is_list(targets) then
        arguments.fail('the group "%s" must be a list of targets, such as { { id = 7 }, { id = 8 } }', group)
    end
    return #targets
end

---@param target any
---@param group string
---@return reckon.Id
function senses.target_id(target, group)
    if type(target) ~= "table" then
        arguments.mismatch('a target of group "' .. group .. '"', "a table, such as { id = 7 }", target)
    elseif not ids.is_id(target.id) then
        arguments.mismatch('the id of a target of group "' .. group .. '"', ids.expected, target.id)
    end
    return target.id
end

---An answer may think for another bot, so each think takes the definition's spare senses, or makes new ones.
---@param definition reckon.Definition
---@return reckon.CSenses
local function take(definition)
    local spare = definition._spare_senses
    definition._spare_senses = nil
    if spare then
        return spare
    end
    local fields = { definition = definition, events = library.sized("reckon_events"), keys = {}, values = {} }
    return library.own(fields, function(handle)
        return C.reckon_senses_create(definition._handle, handle)
    end)
end

---Lists what to give to C, so that the loop that makes the calls can be compiled.
---@param own reckon.CSenses
---@param names reckon.Names
---@param inputs table
---@param groups table
---@return integer count
local function flatten(own, names, inputs, groups)
    local keys, values, count = own.keys, own.values, 0
    for name, value in pairs(inputs) do
        count = count + 1
        keys[count], values[count] = names:input(nil, name), value
    end
    for group_name, targets in pairs(groups) do
        local group = names:find("group", group_name)
        for i = 1, senses.target_count(targets, group_name) do
            count = count + 1
            keys[count], values[count] = group, senses.target_id(targets[i], group_name)
            for name, value in pairs(targets[i]) do
                if name ~= "id" then
                    count = count + 1
                    keys[count], values[count] = names:input(group, name), value
                end
            end
        end
    end
    return count
end
jit.off(flatten) -- See tables.lua.

---@param own reckon.CSenses
---@param names reckon.Names
---@param given reckon.Senses
local function fill(own, names, given)
    local inputs, groups, claims = senses.parts(given, "the senses")
    check(own, C.reckon_clear(own._handle))
    for i = 1, flatten(own, names, inputs, groups) do
        local key, value = own.keys[i] --[[@as any]], own.values[i]
        if type(key) == "number" then
            check(own, C.reckon_senses_add_target(own._handle, key, value))
        elseif key.type == "id" then
            local has_id, id = Names.value(key, value)
            check(own, C.reckon_senses_set_id(own._handle, key.handle, id, has_id))
        else
            check(own, C.reckon_senses_set(own._handle, key.handle, (Names.value(key, value))))
        end
    end
    for _, claim in ipairs(claims) do
        local raw = library.new("reckon_claim")
        events.write_claim(names, claim, raw)
        check(own, C.reckon_senses_add_claim(own._handle, raw))
    end
end

---@param brain reckon.Brain
---@param now integer
---@param given reckon.Senses
---@param answers reckon.Answers
---@return reckon.Thought?, string?
function senses.think(brain, now, given, answers)
    local definition = brain.definition
    local own = take(definition)
    local raw = own.events
    fill(own, definition._names, given)
    repeat
        local handle = library.handle(brain, getmetatable(brain))
        local thought, refusal = library.attempt(own, C.reckon_think(own._handle, handle, now, raw))
        if not thought then
            definition._spare_senses = own
            return nil, refusal
        end
        for i = 0, raw.question_count - 1 do
            local question = raw.questions[i]
            local answer, id = events.answer(question, brain, answers)
            if answer then
                question.answer, question.answer_id = answer, id
            end
        end
    until raw.question_count == 0
    local thought = {
        stopped = events.list(events.stop, brain, raw.stopped, raw.stopped_count),
        started = events.list(events.decision, brain, raw.started, raw.started_count),
        active = events.list(events.decision, brain, raw.active, raw.active_count),
        claims = events.list(events.request, brain, raw.claims, raw.claim_count),
    }
    definition._spare_senses = own
    return thought
end

---@param brain reckon.Brain
---@param group integer
---@param centers number[] The x and y of each.
---@return reckon.Target[]
function senses.points(brain, group, centers)
    local own = take(brain.definition)
    local brains, offsets = library.new("reckon_brain[1]", brain._handle), library.new("uint32_t[2]")
    local floats = library.new("float[?]", #centers, centers)
    local array, count = library.array(own, "uint64_t[?]", function(...)
        return C.reckon_points(own._handle, group, brains, 1, floats, #centers / 2, offsets, ...)
    end)
    brain.definition._spare_senses = own
    local points = {}
    for i = 1, count do
        points[i] = { id = ids.to_lua(array[i - 1]) }
    end
    return points
end

return senses
