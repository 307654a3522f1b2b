-- Turns the world into the inputs of village.toml.

local reckon, world, game = ...

local senses = {}

local SIGHT, MOST_ENEMIES, EARSHOT, SACK_SIGHT = 16, 6, 8, 12

local function is_acting_on(creature, thing)
    for _, action in ipairs(creature.actions) do
        if action.target == thing then
            return true
        end
    end
    return false
end

-- Returns the enemies that it is aware of, and how many armed friends are near.
local function look_around(creature)
    local near, distances, friends = {}, {}, 0
    for _, other in ipairs(game.creatures) do
        local distance = world.distance(creature, other)
        if other.side == creature.side then
            friends = friends + (other.armed and other ~= creature and distance < EARSHOT and 1 or 0)
        elseif distance < SIGHT then
            table.insert(near, other)
            distances[other] = distance
        end
    end
    table.sort(near, function(a, b)
        return distances[a] < distances[b]
    end)
    local enemies = {}
    for rank, enemy in ipairs(near) do
        if rank <= MOST_ENEMIES or is_acting_on(creature, enemy) then
            table.insert(enemies, enemy)
        end
    end
    return enemies, friends
end

local function places_of(creature)
    local places, role = {}, creature.role
    local function add(place, kind)
        table.insert(places, { id = place.id, x = place.x, y = place.z, kind = kind, wheat = place.wheat })
    end
    add(role.home, "home")
    add(role.store, "store")
    for _, place in ipairs(role.workplaces) do
        add(place, place.kind == "granary" and "enemy_store" or place.kind)
    end
    for _, sack in ipairs(world.sacks) do
        if world.distance(creature, sack) < SACK_SIGHT or is_acting_on(creature, sack) then
            add(sack, "sack")
        end
    end
    return places
end

-- The place, creature or spot that a target's id stands for.
function senses.target(id)
    if world.things[id] then
        return world.things[id]
    end
    local x, y = reckon.position_of(id)
    return { kind = "spot", x = x, z = y }
end

function senses.of(creature)
    local enemies, friends = look_around(creature)
    local targets = { enemies = {}, places = places_of(creature) }
    creature.threats = {}
    for index, enemy in ipairs(enemies) do
        targets.enemies[index] = {
            id = enemy.id,
            x = enemy.x,
            y = enemy.z,
            health = enemy.health,
            armed = enemy.armed,
            carrying = enemy.carrying,
        }
        if enemy.armed then
            table.insert(creature.threats, enemy)
        end
    end
    local needs_spots = #creature.threats > 0
    for _, action in ipairs(creature.actions) do
        needs_spots = needs_spots or action.target ~= nil and action.target.kind == "spot"
    end
    if needs_spots then
        targets.spots = creature.brain:points("spots", creature.x, creature.z)
    end
    local inputs = {
        x = creature.x,
        y = creature.z,
        health = creature.health,
        carrying = creature.carrying,
        friends = friends,
    }
    return { inputs = inputs, targets = targets }
end

local function path(brain, id)
    game.count("paths")
    local nodes = world.path(brain.data, senses.target(id))
    return nodes and #nodes - 1 or math.huge
end

local function visible(brain, id)
    game.count("sights")
    return world.sees(brain.data, senses.target(id))
end

local function exposed(brain, id)
    game.count("sights")
    local spot = senses.target(id)
    for _, threat in ipairs(brain.data.threats) do
        if world.sees(threat, spot) then
            return true
        end
    end
    return false
end

-- The lazy inputs, which a think asks for only if they can change its decision.
senses.answers = {
    targets = {
        enemies = { path = path, visible = visible },
        spots = { path = path, exposed = exposed },
    },
}

return senses
