-- The manual's first bot: one guard, for a few seconds. Run it with: luajit main.lua guard.toml

local reckon = require("reckon")

local definition = assert(reckon.load(arg[1] or "guard.toml"))
local brain = definition:brain(1)
brain:watch() -- Only so that it can explain a think.

-- The game's side, reduced to what the guard senses.
local story = {
    { now = 0, health = 100, enemies = {} },
    { now = 1000, health = 100, enemies = { { id = 7, distance = 30 }, { id = 8, distance = 12 } } },
    { now = 2000, health = 70, enemies = { { id = 7, distance = 10 }, { id = 8, distance = 11 } } },
    { now = 3000, health = 60, enemies = { { id = 7, distance = 4 } } },
    { now = 4000, health = 15, enemies = { { id = 7, distance = 2 } } },
}

---@param now integer
---@param verb string
---@param decision reckon.Decision
local function show(now, verb, decision)
    local target = decision.target and " on " .. reckon.id_text(decision.target) or ""
    print(("%d ms: %s %s%s"):format(now, verb, decision.behavior, target))
end

for _, tick in ipairs(story) do
    local thought = assert(brain:think(tick.now, {
        inputs = { health = tick.health },
        targets = { enemies = tick.enemies }, -- Such as { { id = 7, distance = 30 } }.
    }))
    for _, stop in ipairs(thought.stopped) do
        show(tick.now, "stop ", stop) -- A game cancels the action here,
    end
    for _, decision in ipairs(thought.started) do
        show(tick.now, "start", decision) -- and begins the new one here.
    end
end
io.write(brain:explain())
