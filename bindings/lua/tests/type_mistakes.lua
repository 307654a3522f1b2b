-- The type checker must object to each marked line, and to no other. This file is not run.

local reckon = require("reckon")

local soldier = assert(require("soldier").bind(assert(reckon.load("soldier.toml"))))
local brain, batch = soldier:brain(1), soldier:batch()

---@type soldier.Answers
local answers = { inputs = { alarm = function() return "red" end } } -- Mistake: nothing answers for the targets.

brain:think(0, { inputs = { health = 1 } }, answers)
brain:think(0, { inputs = { health = 1 } }) -- Mistake: no answers.
brain:think(0, { inputs = { helth = 1 } }, answers) -- Mistake
brain:think(0, { inputs = { health = "full" } }, answers) -- Mistake
brain:think(0, { inputs = { health = 1, stance = "lie" } }, answers) -- Mistake
brain:think(0, { inputs = { health = 1 }, targets = { enemies = { { id = 7 } } } }, answers) -- Mistake: no distance.
batch:think(0, { brain }, { { inputs = {} } }, answers) -- Mistake: no health.
batch:think_columns(0, { brain }, { inputs = {} }, answers) -- Mistake
brain:set_kind("snipper") -- Mistake
brain:set_enabled("melee", true) -- Mistake
brain:points("enemies", 0, 0) -- Mistake: it has no positions.
brain:finish(brain:running()[1], "ok", 0) -- Mistake

---@type soldier.InputAnswers
local own = { alarm = function() return "blue" end } -- Mistake

---@type soldier.Actions
local actions = { idle = print } -- Mistake: the other types have no action.

---@param fire soldier.fire.Decision
---@return string
local function shoot(fire)
    return fire.params.wepon -- Mistake
end

---@type game.awkward.Inputs
local inputs = { class = 1, near = 1, mode = "值" }
inputs.mode = "a b"
inputs.mode = "a-b" -- Mistake

return own, actions, shoot, inputs
