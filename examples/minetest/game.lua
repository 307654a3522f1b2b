-- The tick, in which the creatures act and think. It has a fixed length and reads no clock, so that a seed gives the
-- same game at any speed.

local load_part, reckon, definition, seed = ...

local game = {
    TICK = 100, -- Times are in milliseconds.
    now = 0,
    creatures = {},
    counts = {},
}

local CALM_INTERVAL, ALERT_INTERVAL = 1000, 500 -- Between thinks, unless something happens.

local world = load_part("world")
local build_land = load_part("land", world)
local people = load_part("people", world)
local bodies = load_part("bodies", world)
local actions = load_part("actions", world, people, game)
local senses = load_part("senses", reckon, world, game)

local batch = definition:batch()
local squads = { village = definition:squad(), raiders = definition:squad() }

function game.count(name)
    game.counts[name] = (game.counts[name] or 0) + 1
end

local function put_on_map(thing)
    definition:label(game.now, thing.id, thing.name, thing.kind)
    definition:locate(game.now, thing.id, thing.x, thing.z)
end

local function spawn(role, position)
    local creature = people.spawn(role, position)
    creature.brain = definition:brain(creature.id, {
        kind = creature.kind,
        squad = squads[creature.side],
        seed = seed,
        data = creature,
    })
    creature.think_at = game.now + creature.id * game.TICK % CALM_INTERVAL -- Spreads the thinks over the ticks.
    put_on_map(creature)
    return creature
end

function game.hit(attacker, victim, damage)
    if victim.health > 0 then
        victim.health, victim.hit_by, victim.think_at = victim.health - damage, attacker.name, game.now
        bodies.show_hit(attacker, victim)
    end
end

function game.deliver(creature, store)
    local event = store.kind == "granary" and "stored" or "stolen"
    definition:mark(game.now, event, creature.id)
    game.count(event)
end

local function replace_dead()
    for index, creature in ipairs(game.creatures) do
        if creature.health <= 0 then
            definition:mark(game.now, "death", creature.id, "killed by " .. creature.hit_by)
            game.count("deaths")
            creature.brain:despawn(game.now)
            bodies.remove(creature)
            world.remove(creature)
            local sack = creature.carrying and world.drop_sack(creature, game.now)
            if sack then
                put_on_map(sack)
            end
            game.creatures[index] = spawn(creature.role, creature.role.entrance)
        end
    end
end

local warned = {}

-- A pushed definition may have any type, with any target and params. What cannot be done fails, and the game goes on.
local function carry_out(creature, action)
    local act = actions[action.type]
    local ran, outcome = false, "the mod has no such action"
    if act then
        ran, outcome = pcall(act, creature, action)
    end
    if not ran and not warned[action.behavior] then
        warned[action.behavior] = true
        minetest.log("error", ("%s cannot %s: %s"):format(action.behavior, action.type, outcome))
    end
    return not ran and "failed" or outcome
end

local function act(creature)
    for _, action in ipairs(creature.actions) do
        action.age = action.age + game.TICK
        local outcome = carry_out(creature, action)
        if outcome then
            creature.brain:finish(action, outcome, game.now)
            creature.think_at = game.now
        end
    end
end

local function cancel(creature, stop)
    for index, action in ipairs(creature.actions) do
        if action.run == stop.run then
            table.remove(creature.actions, index)
            return
        end
    end
end

local function begin(creature, decision)
    table.insert(creature.actions, {
        run = decision.run,
        behavior = decision.behavior,
        type = decision.type,
        params = decision.params,
        target = decision.target and senses.target(decision.target),
        age = 0,
    })
end

local function think()
    local brains, sensed = {}, {}
    for _, creature in ipairs(game.creatures) do
        if creature.think_at <= game.now then
            table.insert(brains, creature.brain)
            table.insert(sensed, senses.of(creature))
            definition:locate(game.now, creature.id, creature.x, creature.z)
            game.count("thinks")
        end
    end

    batch:think(game.now, brains, sensed, senses.answers)

    for _, refusal in batch:refusals() do
        game.count("refused")
        minetest.log("error", refusal.message)
    end
    for _, stop in batch:stopped() do
        cancel(stop.brain.data, stop)
    end
    for _, decision in batch:started() do
        begin(decision.brain.data, decision)
    end
    for _, brain in ipairs(brains) do
        local interval = #brain.data.threats > 0 and ALERT_INTERVAL or CALM_INTERVAL
        brain.data.think_at = math.min(game.now + interval, brain:next_ready() or math.huge)
    end
    for _, squad in ipairs({ squads.village, squads.raiders }) do
        for _, lease in ipairs(squad:settle(game.now)) do
            world.things[lease.bot].think_at = game.now
        end
    end
end

local function forget(thing)
    definition:forget(game.now, thing.id)
end

function game.tick()
    game.now = game.now + game.TICK
    for _, creature in ipairs(game.creatures) do
        act(creature)
    end
    replace_dead()
    world.tick(game.now, forget)
    think()
end

function game.show()
    local players = minetest.get_connected_players()
    for _, creature in ipairs(game.creatures) do
        bodies.show(creature, game.now, players)
    end
end

-- Builds the land and its people, and calls `done` with the villages.
function game.begin(village_count, done)
    build_land(village_count, PcgRandom(seed), function(villages)
        for _, place in ipairs(world.things) do
            put_on_map(place)
        end
        for _, village in ipairs(villages) do
            for _, role in ipairs(people.roles(village)) do
                table.insert(game.creatures, spawn(role, role.home))
            end
        end
        done(villages)
    end)
end

return game
