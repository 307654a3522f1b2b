-- What each `type` of the definition does. Its function is called in every tick with the creature and the action, and
-- returns "done", "failed", or nothing to go on. An action has its `target`, its behavior's `params` and its `age`.

local world, people, game = ...

local actions = {}

-- Moves along the action's path. True at its end.
local function walk(creature, action)
    local left = action.params.speed * game.TICK / 1000
    while action.path[action.next] do
        local node = action.path[action.next]
        local distance = world.distance(creature, node)
        if distance > left then
            creature.x = creature.x + (node.x - creature.x) * left / distance
            creature.z = creature.z + (node.z - creature.z) * left / distance
            creature.facing, creature.walked_at = node, game.now
            return false
        end
        creature.x, creature.z, left = node.x, node.z, left - distance
        action.next = action.next + 1
    end
    return true
end

-- The path's first node is the one that the creature is in, so it heads for the second.
local function plan(creature, action)
    action.path = world.path(creature, action.target)
    action.next = action.path and math.min(2, #action.path)
    return action.path
end

local function is_over(action)
    return action.age >= action.params.takes
end

function actions.Goto(creature, action)
    if not action.path and not plan(creature, action) then
        return "failed"
    end
    return walk(creature, action) and "done"
end

-- Stays at the heels of a target that moves, until the definition says otherwise.
function actions.Chase(creature, action)
    if world.distance(creature, action.target) < 1.5 and world.sees(creature, action.target) then
        action.path = nil
        return nil
    end
    if (not action.path or action.age % 500 == 0) and not plan(creature, action) then
        return "failed"
    end
    walk(creature, action)
end

-- One blow or shot. It misses if the target has got out of reach or out of sight meanwhile.
function actions.Attack(creature, action)
    local target = action.target
    creature.facing, creature.worked_at = target, game.now
    if not is_over(action) then
        return nil
    end
    if world.distance(creature, target) <= action.params.reach and world.sees(creature, target) then
        game.hit(creature, target, action.params.damage)
    end
    return "done"
end

function actions.Take(creature, action)
    creature.worked_at = game.now
    if action.target.wheat == 0 then
        return "failed"
    end
    if is_over(action) then
        world.take_wheat(action.target, game.now)
        creature.carrying = true
        return "done"
    end
end

function actions.Drop(creature, action)
    if not creature.carrying then
        return "failed"
    end
    creature.carrying = false
    action.target.wheat = action.target.wheat + 1
    game.deliver(creature, action.target)
    return "done"
end

-- Heals a point a second.
function actions.Rest(creature, action)
    creature.rested_at = game.now
    if action.age % 1000 == 0 then
        creature.health = math.min(people.MAX_HEALTH, creature.health + 1)
    end
    return is_over(action) and "done"
end

function actions.Wait(_, action)
    return is_over(action) and "done"
end

return actions
