-- Decisions, claims and questions, between C's structs and plain tables.

local arguments = require("reckon.arguments")
local ids = require("reckon.ids")
local jit = require("jit")
local library = require("reckon.library")
local Names = require("reckon.names")

local C, number = library.C, library.number

---One run of a behavior, or of one of its steps. It is yours to keep.
---@class reckon.Decision
---@field brain reckon.Brain
---@field row integer The brain's position in a batch, from 1.
---@field behavior string
---@field type string What you carry out.
---@field target? reckon.Id
---@field position? { x: number, y: number } If the target is a point.
---@field run reckon.Id Counts the brain's starts.
---@field step integer Its position in the behavior's `steps`, from 1.
---@field score number In `started` and `active`. Elsewhere 0.
---@field params reckon.Params Shared by the behavior's decisions, so do not change it.

---@class reckon.Stop: reckon.Decision
---@field reason "done"|"failed"|"timed_out"|"target_lost"|"interrupted"

---For a host that grants claims itself: what a bot requests.
---@class reckon.ClaimRequest
---@field brain reckon.Brain
---@field row integer
---@field behavior string
---@field target? reckon.Id
---@field score number

---For a host that grants claims itself: what a bot is told.
---@class reckon.Claim
---@field behavior string
---@field target? reckon.Id
---@field status "granted"|"taken"

---@alias reckon.OwnAnswer fun(brain: reckon.Brain, row: integer): reckon.Value?
---@alias reckon.TargetAnswer fun(brain: reckon.Brain, target: reckon.Id, target_row: integer): reckon.Value?

---A function for each lazy input.
---@class reckon.Answers
---@field inputs? table<string, reckon.OwnAnswer>
---@field targets? table<string, table<string, reckon.TargetAnswer>>

local events = {}

local reasons = {
    [C.RECKON_DONE] = "done",
    [C.RECKON_FAILED] = "failed",
    [C.RECKON_TIMED_OUT] = "timed_out",
    [C.RECKON_TARGET_LOST] = "target_lost",
    [C.RECKON_INTERRUPTED] = "interrupted",
}

local statuses = { granted = C.RECKON_GRANTED, taken = C.RECKON_TAKEN }

---@param raw any A struct with `has_target`.
---@return reckon.Id?
function events.target(raw)
    return raw.has_target ~= 0 and ids.to_lua(raw.target) or nil
end

---@param id reckon.Id
---@return { x: number, y: number }
function events.position(id)
    local position = library.new("float[2]")
    C.reckon_positions_of(library.new("uint64_t[1]", id), 1, position)
    return { x = position[0], y = position[1] }
end

---@param raw any
---@param brain reckon.Brain
---@return reckon.Decision
function events.decision(raw, brain)
    local names, behavior = brain.definition._names, number(raw.behavior)
    return {
        brain = brain,
        row = raw.row + 1,
        behavior = names.texts[behavior],
        type = names.texts[number(raw.type)],
        target = events.target(raw),
        position = raw.is_position ~= 0 and events.position(raw.target) or nil,
        run = ids.to_lua(raw.run),
        step = raw.step + 1,
        score = raw.score,
        params = names.params[behavior],
    }
end

---@param raw any
---@param brain reckon.Brain
---@return reckon.Stop
function events.stop(raw, brain)
    local stop = events.decision(raw, brain) --[[@as reckon.Stop]]
    stop.reason = reasons[raw.reason]
    return stop
end

---@param raw any
---@param brain reckon.Brain
---@return reckon.ClaimRequest
function events.request(raw, brain)
    local behavior = brain.definition._names.texts[number(raw.behavior)]
    return { brain = brain, row = raw.row + 1, behavior = behavior, target = events.target(raw), score = raw.score }
end

---@generic T
---@param convert fun(raw: any, brain: reckon.Brain): T
---@param brain reckon.Brain
---@param array any
---@param count integer
---@return T[]
function events.list(convert, brain, array, count)
    local list = {}
    for i = 1, count do
        list[i] = convert(array[i - 1], brain)
    end
    return list
end

---@param names reckon.Names
---@param claim reckon.Claim
---@param raw any The struct to fill.
function events.write_claim(names, claim, raw)
    raw.behavior = names:find("behavior", arguments.table(claim, "a claim").behavior)
    raw.has_target = claim.target ~= nil
    raw.target = claim.target ~= nil and ids.to_c(claim.target, "a claim's target") or 0
    raw.status = statuses[claim.status] or arguments.mismatch("a claim's status", '"granted" or "taken"', claim.status)
end

local none = {}
local check_answers = arguments.fields("inputs", "targets")

---Raises an error for an unknown name, whether or not this think would ask for it.
---@param names reckon.Names
---@param answers any
---@return reckon.Answers
function events.answers(names, answers)
    if answers == nil then
        return none
    end
    check_answers(answers, "the answers")
    for name in pairs(arguments.table(answers.inputs or none, "the answers' `inputs`")) do
        names:input(nil, name)
    end
    for group_name, functions in pairs(arguments.table(answers.targets or none, "the answers' `targets`")) do
        local group = names:find("group", group_name)
        for name in pairs(arguments.table(functions, "a group's answers")) do
            names:input(group, name)
        end
    end
    return answers
end
jit.off(events.answers) -- See tables.lua.

---The question's `answer` and `answer_id`. Nothing if there is no function for it: the library then refuses the think.
---@param question any
---@param brain reckon.Brain
---@param answers reckon.Answers
---@return number?
---@return reckon.Id?
function events.answer(question, brain, answers)
    local input = brain.definition._names.inputs[number(question.input)]
    ---@type table<string, any>
    local functions = (input.group and (answers.targets or none)[input.group] or not input.group and answers.inputs)
        or none
    local answer = functions[input.name]
    if answer == nil then
        return
    elseif type(answer) ~= "function" then
        arguments.mismatch("the answer to " .. input.label, "a function", answer)
    end
    local value
    if input.group then
        value = answer(brain, ids.to_lua(question.target), question.target_row + 1)
    else
        value = answer(brain, question.row + 1)
    end
    return Names.value(input, value or input.type ~= "id" and value)
end

return events
